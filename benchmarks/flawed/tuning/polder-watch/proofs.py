from kibitz import persona

JOB = "Choose the day's job"
TIMBER = 0.7


@persona
def sensible(game, me, choice):
    """Takes a work to be worth its price, and shores up the dyke that is most at risk."""
    if choice.prompt != JOB:
        heights, windward = game.heights, game.windward
        return choice.best(lambda dyke: 4 * (dyke == windward) - heights[dyke])
    left, water, timber = game.nights - game.night, game.water, me.timber
    in_danger = water >= game.doorsteps - 4
    words = {
        "sandbag": 2.6,
        "scavenge": 3 if left >= 2 and timber < 6 else 0,
        "bail": 2.8 if in_danger else 1,
    }

    def gain(job):
        if isinstance(job, str):
            return words[job]
        if job.nightly:
            return left - TIMBER * job.cost
        wasted = max(0, job.drains - water)
        return 3 + (1 - TIMBER) * job.cost - wasted

    return choice.best(gain)


@persona
def willows(game, me, choice):
    """Lays Willow Mats whenever it can."""
    mats = [job for job in choice.options if getattr(job, "name", job) == "Willow Mats"]
    return mats[0] if mats else sensible(game, me, choice)


@persona
def bailer(game, me, choice):
    """Bails whenever the water is deep."""
    return "bail" if "bail" in choice.options and game.water >= 5 else sensible(game, me, choice)
