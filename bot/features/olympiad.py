"""An uploaded CHESS.DAT is answered with CHESS.SOL and the picture."""

from bot.core.events import Uploaded
from bot.core.replies import Content, Replies, TextFile
from bot.features.questions import with_other_reading
from bot.features.request import Request
from bot.features.routes import guarded_path, messages
from bot.olympiad import SOLUTION_FILE, solution_text
from bot.reading import MAX_FILE_BYTES, Mistake, read_task
from bot.wording import lines
from bot.wording.problems import mistake_text


def upload(request: Request, event: Uploaded) -> Replies:
    words = request.words
    data = None if (event.size or 0) > MAX_FILE_BYTES else request.telegram.download(event.file_id, MAX_FILE_BYTES)
    if data is None:
        raise request.refusal("olympiad.too-large")
    try:
        question = read_task(data)
    except Mistake as mistake:
        return request.say(lines(mistake_text(words, mistake), words("olympiad.example")))
    solution = guarded_path(request, question)
    file = Content("", file=TextFile(SOLUTION_FILE, solution_text(question.board, solution.route)))
    return with_other_reading(request, "path", question, request.send(*messages(request, solution), file))
