from kibitz.cli.common import AsJson, print_json


def games(as_json: AsJson = False) -> None:
    """List the bundled games."""
    from kibitz.folder.catalogue import bundled_ids
    from kibitz.folder.loading import load_game
    from kibitz.report.results.data import game_data
    from kibitz.report.results.terminal import show_games

    folders = [load_game(game) for game in bundled_ids()]
    if as_json:
        print_json({"games": [game_data(folder) for folder in folders]})
    else:
        show_games(folders)
