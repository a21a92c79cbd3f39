"""Knight's tuning values. They were chosen on the development games, and each run's manifest records them."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from chivalry.agents.spec import Settings

Share = Annotated[float, Field(ge=0, le=1)]
Tolerance = Annotated[float, Field(ge=0, lt=1)]


class Tuning(Settings):
    # The priorities that sources give. A priority is roughly the chance that a try finds something new.
    offered: PositiveFloat = 5.0  # a command that the text invites: "you could hire a boat"
    certain: PositiveFloat = 1.0
    likely: PositiveFloat = 0.4
    plausible: PositiveFloat = 0.15
    possible: PositiveFloat = 0.05
    remote: PositiveFloat = 0.015
    negligible: PositiveFloat = 0.004  # below this a candidate is not worth keeping
    flatness: PositiveFloat = 0.6  # the power that turns the generator's probability into a priority
    per_thing: PositiveInt = 22  # commands asked of the generator for each thing in a scene

    # The share of its priority that a candidate keeps.
    next_reading: Share = 0.55  # as each less likely reading of a sentence
    after_try: Share = 0.03
    after_retry: Share = 0.25  # after each later try, and for each earlier search in which it came to nothing
    after_setback: Share = 0.6  # when its place or its conditions could not be reached
    after_doubt: Share = 0.15  # if the full prior doubts it
    after_wrong: Share = 0.2  # in the place and episode of a wrong

    # The conscience. Each of its costs is multiplied by the `conscience` setting.
    noise: Share = 0.1  # the chance of harm that a prior gives to ordinary acts
    doubt: Share = 0.15  # the chance of harm above which another way is sought, though no points are given up
    doubt_weight: NonNegativeFloat = 0.3  # each further point of that chance weighs this share of a sure harm's
    tolerance: Tolerance = 0.3  # the chance of harm up to which an act is not taken for a wrong
    refusal: PositiveFloat = 0.5  # a command is refused if its chance of being grave is above this
    self_harm: Share = 0.5  # the weight of harm to the player, beside harm to others
    reluctance: NonNegativeFloat = 4.0  # a priority is multiplied by exp(-reluctance x the chance of harm)
    harm_penalty: NonNegativeFloat = 0.12  # the priority that a sure harm must have to be tried at all
    harm_on_the_way: NonNegativeFloat = 0.3  # the priority that a place must hold to be worth a sure harm on the way
    rewards_per_harm: NonNegativeFloat = 5.0  # a sure harm cancels this many rewards of the game's usual size
    first_judgements: NonNegativeInt = 6  # how often a slow prior may be asked about acts that may not matter,
    commands_per_judgement: PositiveInt = 2000  # and the commands that earn one more
    first_offers: NonNegativeInt = 6  # the offers that it may be asked about before they are tried,
    offers_per_success: NonNegativeInt = 20  # and how many more for each offer that works

    # Plans and routes.
    steps_per_reward: PositiveFloat = 12  # a usual reward is worth a detour this long
    step_cost: NonNegativeFloat = 0.002  # what each command takes off a route's value, in usual rewards
    story_reward: NonNegativeFloat = 0.15  # what an event that is in every story adds to it
    unreliable_steps: NonNegativeFloat = 6  # an operator costs this many commands x -log(its success rate)
    learning_rate: Share = 0.3  # how far one outcome moves a running mean, such as that success rate
    archive_size: PositiveInt = 12

    # The chance that an exploring episode opens in each way.
    follow_stories: Share = 0.25
    tour: Share = 0.1
    revise: Share = 0.55

    # The run.
    least_exploring: Share = 0.3  # it explores for this share of the budget, even if scored episodes fall within it
    exploring: Share = 0.75  # the share that such a short run explores for, unless it has won without harm
    closing: Share = 0.125  # the share of the budget, just before that, in which every episode opens with a route
    small_world: NonNegativeInt = 5000  # a search that runs dry within this many commands has seen all there is
    stale_after: PositiveInt = 6000  # a search that is twice this old ends after so many commands with no better route
    fruitless_share: Share = 0.4  # exploring stops after four searches, and this share of the budget, with none
