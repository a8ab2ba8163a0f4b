"""What the levels that look ahead care about, and how much. An average unit is worth 1.

docs/levels.md says how these were tuned.
"""

from typing import Final


class Weights:
    def __init__(self) -> None:
        # What a unit is worth.
        self.by_points = 0.35  # the rest goes by its numbers
        self.shooter = 1.7
        self.own = 1.45  # the better player gains by a longer battle, so it shuns an even trade
        self.stakes = 0.3  # how much dearer a unit is to the side that is nearer defeat
        self.general = 0.5  # as a share of all that his side can still afford to lose
        self.own_general = 1.4
        self.leader = 0.7  # a General whose loss would not end the battle
        self.objective = 0.7
        # The share of that worth which it keeps.
        self.wounded = 0.67  # at its last gasp
        self.general_wounded = 0.82
        self.broken = 0.89
        self.fleeing = 0.2

        # How likely a unit is to make an attack that is open to it.
        self.reply = 0.68
        self.follow_up = 0.6
        self.orders = 6.0  # that a side has in a turn
        self.wary_of_blows = 0.5  # how much a charger minds the blow back
        self.strays = 0.65  # to its next best target, where that is as good
        self.crowding = 0.25  # a second charge at one unit often finds no room
        # How likely it is to be open all the same, where the enemy is a little too far.
        self.stretch = 0.24  # for the player's units
        self.enemy_comes = 0.3  # for the AI's
        self.margin = 2.3  # in UD, over which that chance fades
        self.closes_range = 0.47  # the share of its stride that a shooter spends on short range
        # How surely a card in the way stops it.
        self.enemy_bars_charge = 0.85
        self.friend_bars_charge = 0.64
        self.enemy_bars_shot = 0.66
        self.friend_bars_shot = 0.6

        # How much each turn counts, beside the player's reply.
        self.own_turn = 0.2
        self.next_turn = 0.55
        self.long_run = 0.17

        # What an order earns for itself.
        self.pace = 0.021  # for each UD of the booklet's advance
        self.own_pace = 0.007  # for each UD that another move gains
        self.errand = 0.1  # for each UD on the way to a place
        self.departure = 0.03  # the cost of a move that is not the booklet's
        self.impatience = 0.55  # it grows with the square of the idle turns
        self.hand = 0.45  # a card that is kept, if it orders the whole army


WEIGHTS: Final = Weights()
