from renderer.cache import ByteCache


def recording(cache, made):
    @cache
    def block(name, size):
        made.append(name)
        return bytes(size)

    return block


def test_the_value_unused_for_longest_goes_when_the_bytes_run_out():
    made = []
    block = recording(ByteCache(100, len), made)
    for name in "abacab":
        block(name, 40)
    assert made == list("abcb")


def test_functions_share_the_budget_but_not_their_values():
    made, cache = [], ByteCache(100, len)
    first, second = recording(cache, made), recording(cache, made)
    for block in (first, second, first):
        block("a", 60)
    assert made == list("aaa")


def test_a_value_over_the_budget_is_returned_and_not_kept():
    made = []
    block = recording(ByteCache(100, len), made)
    assert len(block("a", 101)) == len(block("a", 101)) == 101
    assert made == list("aa")
