// A trait's signed score, seen as its two poles.

import { format, percent } from "../dom.js";

/** For each category: the fills of a faint and a full score, light enough for dark text, and a dark shade. */
export const COLOURS = {
  positive: { faint: "#bfe6cf", full: "#3fb27f", dark: "#1b7350" },
  negative: { faint: "#fbd0c8", full: "#f0705f", dark: "#b5372b" },
  neutral: { faint: "#d5d9e0", full: "#959fb0", dark: "#586274" },
};

export function leadingPole(trait, score) {
  return score < 0 ? trait.low : trait.high;
}

/** "Empathetic 42%". A missing score says so and is never drawn as zero. */
export function describeScore(trait, score, words) {
  if (score == null) return words.score_missing;
  if (Math.round(Math.abs(score) * 100) === 0) return words.score_balanced;
  return format(words.score_of_pole, { pole: leadingPole(trait, score).label, percent: percent(Math.abs(score)) });
}

export function bothPoles(trait, words) {
  return format(words.trait_poles, { low: trait.low.label, high: trait.high.label });
}

/**
 * Every pole, clockwise from the top, each facing its sister across the vertical axis.
 * Traits with a worse pole rise in the pack's order with that pole on the right; neutral traits lie below them.
 */
export function polesClockwise(traits) {
  const rank = { negative: 0, neutral: 1, positive: 2 };
  const pairs = traits.map((trait) => {
    const high = { ...trait.high, trait, sign: 1 };
    const low = { ...trait.low, trait, sign: -1 };
    [high.sister, low.sister] = [low, high];
    return rank[low.category] < rank[high.category] ? low : high;
  });
  const isNeutral = (pole) => pole.category === "neutral" && pole.sister.category === "neutral";
  const right = [...pairs.filter((pole) => !isNeutral(pole)).reverse(), ...pairs.filter(isNeutral)];
  return [...right, ...right.map((pole) => pole.sister).reverse()];
}

/** A pole's share of its trait's score, in [0, 1], or null without a score. */
export function strength(pole, scores) {
  const score = scores?.[pole.trait.name];
  return score == null ? null : Math.max(0, score * pole.sign);
}
