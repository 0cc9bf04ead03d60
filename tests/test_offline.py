import subprocess
import sys

import pytest

# Only the audit event is raised, so nothing would be sent even if the guard were broken.
ATTEMPTS = [("socket.connect", None, ("192.0.2.1", 443)), ("socket.getaddrinfo", "example.invalid", 443)]


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_other_hosts_are_out_of_reach_for_tests_and_their_programs(attempt):
    with pytest.raises(PermissionError):
        sys.audit(*attempt)
    child = subprocess.run([sys.executable, "-c", f"import sys; sys.audit{attempt!r}"], capture_output=True, text=True)
    assert "may not reach" in child.stderr
