"""What the levels that look ahead care about, and how much. An average unit is worth 1.

docs/levels.md says how these were tuned.
"""

from typing import Final


class Weights:
    def __init__(self) -> None:
        # What a unit is worth.
        self.by_points = 0.6  # the rest goes by its numbers
        self.shooter = 1.2
        self.general = 0.8  # as a share of all that his side can still afford to lose
        self.leader = 0.7  # a General whose loss would not end the battle
        self.stakes = 0.5  # how much dearer a unit is to the side that is nearer defeat
        self.objective = 0.8
        # The share of that worth which it keeps.
        self.wounded = 0.35  # at its last gasp
        self.general_wounded = 0.55
        self.broken = 0.7
        self.fleeing = 0.15

        # How likely a unit is to make an attack that is open to it.
        self.reply = 0.75
        self.follow_up = 0.7
        self.orders = 6.0  # that a side has in a turn
        self.wary_of_blows = 0.6  # how much a charger minds the blow back
        self.strays = 0.5  # to its next best target, where that is as good
        self.crowding = 0.5  # a second charge at one unit often finds no room
        # How likely it is to be open all the same, where the enemy is a little too far.
        self.stretch = 0.15
        self.enemy_comes = 0.4
        self.margin = 2.0  # in UD, over which that chance fades
        self.closes_range = 0.5  # the share of its stride that a shooter spends on short range
        # How surely a card in the way stops it.
        self.enemy_bars_charge = 0.9
        self.friend_bars_charge = 0.6
        self.enemy_bars_shot = 0.7
        self.friend_bars_shot = 0.5

        # How much each later turn counts, beside the player's reply.
        self.own_turn = 0.3
        self.next_turn = 0.7
        self.long_run = 0.3

        # What an order earns for itself.
        self.pace = 0.02  # for each UD of the booklet's advance
        self.own_pace = 0.01  # for each UD that another move gains
        self.errand = 0.08  # for each UD on the way to a place
        self.departure = 0.03  # the cost of a move that is not the booklet's
        self.impatience = 0.5  # for each turn with no fighting and no ground gained
        self.drafts = 3.0
        self.passes = 2.0
        self.hand = 0.3  # a card that is kept, if it orders the whole army


WEIGHTS: Final = Weights()
