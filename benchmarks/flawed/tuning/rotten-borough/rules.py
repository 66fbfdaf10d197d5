from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Agent(Card):
    cost: int
    votes: int = 0
    ousts: int = 0
    spread: int = 0
    points: int = 0
    stipend: int = 0


AGENTS = read_cards("agents.csv", Agent)
# The wards lie in a ring. Each pays a first and a second place.
PRIZES = {
    "Abbey": (8, 3),
    "Docks": (6, 3),
    "Market": (7, 3),
    "Tannery": (5, 2),
    "Green": (6, 2),
}
WARDS = tuple(PRIZES)
TAVERN_SIZE = 5
CANVASS_VOTES = 2
DONATIONS = 4
BANQUET_PRICE = 5
BANQUET_VOTES = 1


class Candidate(Player):
    staff = zone()
    votes = dict.fromkeys(WARDS, 0)
    guineas = 7
    stipend = 5


class RottenBorough(Game[Candidate]):
    """Hire agents to win the wards of a small town, over three polls."""

    player_count = 3, 4

    polls = option(3, "Polls in the game", between=(1, 4))
    days = option(5, "Days of campaigning before each poll", between=(2, 6))
    dead_heats = stat("Wards in which first place was shared")
    hired = stat("Agents hired")

    hopefuls = zone(seen_by="nobody")
    tavern = zone()
    gone_home = zone()
    opener = None
    poll = 0
    moves_left = 0

    def setup(self):
        self.hopefuls.add(AGENTS)
        self.hopefuls.shuffle()
        self.opener = self.pick(self.players)
        self.then(self.hustings)

    def hustings(self):
        self.tavern.move_all(to=self.gone_home)
        self.hopefuls.deal(TAVERN_SIZE, to=self.tavern)
        first = self.opener = self.after(self.opener)
        self.poll += 1
        self.moves_left = self.days * len(self.players)
        self.say("Campaign {poll}: {player} opens", poll=self.poll, player=first)
        self.then(self.turn, first)

    def turn(self, player):
        moves = [agent for agent in self.tavern if agent.cost <= player.guineas]
        moves += ["canvass", "fundraise"]
        if player.guineas >= BANQUET_PRICE:
            moves.append("banquet")
        move = self.ask(player, "Campaign", moves)
        if move == "canvass":
            ward = self.ask(player, "Knock on doors in", WARDS)
            player.votes[ward] += CANVASS_VOTES
            self.say("{player} canvasses {ward}", player=player, ward=ward)
        elif move == "fundraise":
            player.guineas += DONATIONS
            self.say("{player} passes the hat", player=player)
        elif move == "banquet":
            self.banquet(player)
        else:
            self.hire(player, move)
        self.moves_left -= 1
        if self.moves_left:
            self.then(self.turn, self.after(player))
        else:
            self.then(self.count)

    def banquet(self, player):
        player.guineas -= BANQUET_PRICE
        for ward in WARDS:
            player.votes[ward] += BANQUET_VOTES
        self.say("{player} feeds the whole town", player=player)

    def hire(self, player, agent):
        ward = self.ask(player, "Send {agent} to", WARDS, agent=agent)
        self.tavern.move(agent, to=player.staff)
        self.hopefuls.deal(1, to=self.tavern)
        self.hired += 1
        player.guineas -= agent.cost
        player.score += agent.points
        player.stipend += agent.stipend
        player.votes[ward] += agent.votes
        place = WARDS.index(ward)
        for neighbour in WARDS[place - 1], WARDS[(place + 1) % len(WARDS)]:
            player.votes[neighbour] += agent.spread
        rival = max(self.others(player), key=lambda other: other.votes[ward])
        rival.votes[ward] = max(0, rival.votes[ward] - agent.ousts)
        self.say("{player} sends {agent} to {ward}", player=player, agent=agent, ward=ward)

    def count(self):
        for ward in WARDS:
            self.declare(ward)
        if self.poll == self.polls:
            leaders = self.leaders()
            purse = max(player.guineas for player in leaders)
            self.end("election", winners=[each for each in leaders if each.guineas == purse])
        for player in self.players:
            player.guineas += player.stipend
            for ward in WARDS:
                player.votes[ward] //= 2
        self.then(self.hustings)

    def declare(self, ward):
        """Candidates who are level share the prizes of the places that they fill."""
        tally = [player.votes[ward] for player in self.players]
        self.dead_heats += tally.count(max(tally)) > 1
        for player, votes in zip(self.players, tally, strict=True):
            if votes:
                ahead, level = sum(other > votes for other in tally), tally.count(votes)
                prize = sum(PRIZES[ward][ahead : ahead + level]) // level
                player.score += prize
                self.say("{player} takes {prize} in {ward}", player=player, prize=prize, ward=ward)
