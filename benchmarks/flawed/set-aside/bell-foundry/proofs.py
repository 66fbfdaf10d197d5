from rules import JOBS, VOICES

from kibitz import persona

# The sound game's numbers, so that `sensible` does not go for a planted flaw itself.
BELL_POINTS = {"Angelus": 7}
KNOWN_JOBS = JOBS | {"pewterer": JOBS["pewterer"]._replace(points=(5, 5, 6))}


def play(game, me, choice, wanted=None):
    left = game.weeks - (game.turns - 1) // len(game.players) - 1
    level = me.apprentices[0].skill - 1
    copper, tin = me.copper, me.tin
    voices = [bell.voice for bell in me.tower]
    fewest = min(voices.count(voice) for voice in VOICES)

    def metal(copper, tin):
        """Metal is worth more than scrap only if there is time to cast it."""
        useful = 0.55 * min(copper, 7, 4 * left) + 1.5 * min(tin, 3, 2 * left)
        return 0.5 * (copper + tin) + useful + (left > 3) * (0.3 * copper + 0.8 * tin - useful / 2)

    def worth(task):
        if str(task) == wanted:
            return 99
        if isinstance(task, str):
            job = KNOWN_JOBS.get(task)
            if job is None:
                return 0
            stock = metal(copper + job.copper[level], tin + job.tin[level])
            return job.points[level] + stock + 0.7 * (job.lessons - 1)
        points = BELL_POINTS.get(task.name, task.points)
        peal = 1.5 * (voices.count(task.voice) == fewest)
        return points + peal + metal(copper - task.copper, tin - task.tin)

    return choice.best(worth)


@persona
def sensible(game, me, choice):
    """Does whatever adds most in points and in metal that it can use."""
    return play(game, me, choice)


@persona
def angelus_caster(game, me, choice):
    """Casts an Angelus on sight."""
    return play(game, me, choice, "Angelus")


@persona
def pewter_seller(game, me, choice):
    """Goes to the pewterer whenever it can."""
    return play(game, me, choice, "pewterer")


@persona
def docker(game, me, choice):
    """Goes to the docks whenever it is short of copper."""
    return play(game, me, choice, "docks" if me.copper < 4 else None)
