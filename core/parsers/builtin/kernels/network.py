"""The learner: a linear model of joined features beside one hidden layer, over hashed values.

    scores = sum(weights of each feature) + abs(sum(embedding of each input)) @ output

Unlike rectified units, absolute ones cannot die, which matters in so small a layer.
A feature is hashed to an offset in one table, where the weights of its classes lie side by side.
Training is stochastic gradient descent on the logistic loss between a right and a wrong class.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.parsers.builtin.kernels.jit import Array, inline, load, repeat, store
from core.parsers.builtin.layout import CLASS_BLOCK, FACT, HIDDEN_BLOCK, MOVES

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_OUTPUT_RATE = np.float32(0.1)  # every update touches the output layer, so it moves more slowly


class Network(NamedTuple):
    """Each table begins with a row of zeros, which dropped features point at."""

    atoms: Array  # [atoms, 3]: the place, column and salt of each value read; inputs come first
    templates: Array  # [features, ATOMS_PER_FEATURE]: the atoms that each feature joins
    weights: Array  # [stride + offsets + stride]
    embeddings: Array  # [(1 + rows) * hidden]
    output: Array  # [hidden * stride]
    dropout: np.uint64  # out of 2**32
    noise: Array  # [1]: decides which features are dropped
    # Scratch:
    values: Array  # [atoms]
    rows: Array  # [inputs]
    offsets: Array  # [features]
    hidden: Array  # [hidden]
    scores: Array  # [stride], which is the number of classes and room for a last block


@inline
def shake(model: Network) -> None:
    """Drop other features from now on."""
    model.noise[0] = model.noise[0] * np.uint64(6364136223846793005) + np.uint64(2)


@inline
def find_features(model: Network, words: Array, places: Array) -> None:
    """Fill `rows` and `offsets`, given the word or number at each place."""
    atoms, templates, values, noise = model.atoms, model.templates, model.values, model.noise[0]
    for atom in range(len(atoms)):
        value = places[np.uint64(atoms[atom, 0])]
        if atoms[atom, 1] != FACT:
            value = words[np.uint64(value), np.uint64(atoms[atom, 1])]
        salted = np.uint64(value + 1) * np.uint64(atoms[atom, 2])
        values[atom] = salted ^ (salted >> _HALF)
    width, stride = len(model.hidden), len(model.scores)
    size = np.uint64(len(model.embeddings) // width - 1)
    for atom in range(len(model.rows)):
        kept = values[atom] * noise >> _HALF >= model.dropout
        model.rows[atom] = kept * (1 + np.int64((values[atom] >> _HALF) * size >> _HALF)) * width
    size = np.uint64(len(model.weights) - 2 * stride)
    for feature in range(len(templates)):
        joined = values[templates[feature, 0]] + values[templates[feature, 1]]
        joined += values[templates[feature, 2]] + values[templates[feature, 3]]
        kept = joined * noise >> _HALF >= model.dropout
        model.offsets[feature] = kept * (stride + np.int64((joined >> _HALF) * size >> _HALF))


@inline
def embed(model: Network) -> None:
    for block in range(0, len(model.hidden), HIDDEN_BLOCK):
        total = repeat(0, HIDDEN_BLOCK)
        for row in model.rows:
            total = total + load(model.embeddings, row + block, HIDDEN_BLOCK)
        store(model.hidden, block, total)


def _scorer(lanes: int) -> Callable[[Network, int, int], None]:
    def score(model: Network, first: int, end: int) -> None:
        """Fill `scores[first:end]` for the features last found."""
        embed(model)
        for block in range(first, end, lanes):
            linear = deep = repeat(0, lanes)
            for offset in model.offsets:
                linear = linear + load(model.weights, offset + block, lanes)
            for unit in range(len(model.hidden)):
                active = repeat(abs(model.hidden[unit]), lanes)
                deep = deep + active * load(model.output, unit * len(model.scores) + block, lanes)
            store(model.scores, block, linear + deep)

    return inline(score)


score_moves, score_classes = _scorer(MOVES), _scorer(CLASS_BLOCK)


@inline
def doubt(lead: float) -> float:
    """About 1 / (1 + exp(lead)), in arithmetic that is the same everywhere; 0 where not worth an update."""
    if lead > 4.4:
        return 0.0
    power = max(1 + lead / 16, 0.0)
    for _ in range(4):
        power *= power
    return 1 / (1 + power)


@inline
def reinforce(model: Network, better: int, worse: int, rate: float) -> None:
    """For the features last scored, raise one class and lower another."""
    step, stride = np.float32(rate), len(model.scores)
    for offset in model.offsets:
        model.weights[np.uint64(offset + better)] += step
        model.weights[np.uint64(offset + worse)] -= step
    model.weights[better] = model.weights[worse] = 0
    hidden, output = model.hidden, model.output  # `hidden` becomes its own gradient
    for unit in range(len(hidden)):
        up, down = np.uint64(unit * stride + better), np.uint64(unit * stride + worse)
        change = step * _OUTPUT_RATE * abs(hidden[unit])
        hidden[unit] = (output[up] - output[down]) * math.copysign(step, hidden[unit])
        output[up] += change
        output[down] -= change
    for block in range(0, len(hidden), HIDDEN_BLOCK):
        gradient = load(hidden, block, HIDDEN_BLOCK)
        for row in model.rows:
            store(model.embeddings, row + block, load(model.embeddings, row + block, HIDDEN_BLOCK) + gradient)
        store(model.embeddings, block, repeat(0, HIDDEN_BLOCK))
