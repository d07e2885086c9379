"""The searches, which hold cards as bits for speed. docs/solver.md gives an outline.

Their tables come from the engine's `COVERS` and `PARTNER`, so they have no layout or pair rule of their own.
What they keep between calls is bounded and costs no budget, so no answer depends on an earlier call.

They share these words:

- A *mask* is a set of cards held as one number, with a bit for each card.
- A *shape* is the mask of the pyramid's slots that still hold a card.
- The *talon* is the waste from its bottom, then the stock from its top. Each of its cards has a *place*.
- A *set of shapes* is one number with a bit for each shape. Shifting it left by a slot's *weight* puts a card
  into that slot in all of them.
- A *step* is one removal with the draws that lead to it. It is a mask of its slots, and from bit 28 of its
  talon cards.
- A rank's *shortage* is its cards in the pyramid, less their partners in the talon.
- *Counts* are a count for each rank, all held in one number.
- A goal gives each card a *price* for being left on the table. Its *spare* is the most that may be left.
- An *ending* is a shape in which the goal could be met.
- An *offer* is the removals that are possible in one shape.
- A talon card is *written off* once it can never be played: its price is charged, and it is no partner.
"""
