"""The peer for the load benchmark: a bare python-telegram-bot program that uploads one ready-made picture."""

import os
import sys
from pathlib import Path

from telegram import Update
from telegram.ext import Application, CommandHandler


def main(picture: bytes) -> None:
    async def answer(update: Update, _: object) -> None:
        if update.message:
            await update.message.reply_photo(picture, caption="A5 → B3 → D4 → B5 → C7")

    builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"])
    application = builder.base_url(f"{os.environ['TELEGRAM_API_URL']}/bot").build()
    application.add_handler(CommandHandler("path", answer))
    application.run_polling()


if __name__ == "__main__":
    main(Path(sys.argv[1]).read_bytes())
