"""The user's web browser."""

from threading import Thread


def open_browser(url: str) -> None:
    import webbrowser

    # Some browsers do not return until they are closed.
    Thread(target=webbrowser.open, args=(url,), daemon=True).start()
