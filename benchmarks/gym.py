"""The Gymnasium environment's speed, with the wrappers that `make` adds, against its target."""

import random
import sys
import time

import gymnasium

STEPS = 50_000
TARGET = 30_000


def steps_a_second() -> float:
    """Random legal play on medium, in processor time. Choosing the action and dealing again are counted."""
    env, chance = gymnasium.make("pyramid_widget.gym:Pyramid-v0"), random.Random(1)
    _, info = env.reset(seed=1)
    start = time.process_time()
    for _ in range(STEPS):
        _, _, ended, truncated, info = env.step(chance.choice(info["action_mask"].nonzero()[0].tolist()))
        if ended or truncated:
            _, info = env.reset()
    return STEPS / (time.process_time() - start)


def main() -> int:
    speed = max(steps_a_second() for _ in range(3))
    print(f"{speed:,.0f} steps a second. The target is {TARGET:,}{'' if speed >= TARGET else ': MISSED'}.")
    return speed < TARGET


if __name__ == "__main__":
    sys.exit(main())
