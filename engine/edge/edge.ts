import { Judge, type Grounds } from '../confidence/judge.ts';
import type { Anchor, SelectionRules } from '../neo/anchors.ts';
import { createCandidates, findCandidates, setList } from '../neo/candidates.ts';
import { PairOrienter, type Orienting } from '../neo/pairOrienter.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { TRAIT_A, TRAIT_B } from '../study/pairFrame.ts';
import { adjustedValues, createTraitMatrix } from '../study/traitMatrix.ts';
import type { Uncalibrated } from '../words/confidence.ts';

/** Two traits of a cohort, and how they get their anchors. */
export interface EdgeSpec {
  traits: number[];
  rules: SelectionRules;
  thresholdZ: number;
  manual: number[][];
  /** The anchors on record. Without them, they are chosen by the rules. */
  anchors?: Anchor[][];
}

/** One pair, oriented as an analysis of its own, so that trying things on it disturbs nothing. */
export interface Edge {
  workspace: Workspace;
  seed: number;
  /** The two traits' numbers in the cohort that they came from. Here they are TRAIT_A and TRAIT_B. */
  traits: number[];
  orienting: Orienting;
  orienter: PairOrienter;
  /** Of the direction from the source, if the pair has a score. */
  grounds?: Grounds | Uncalibrated;
}

/** Orients the two traits of a cohort that has no others. */
export function orientAlone(
  workspace: Workspace,
  orienting: Orienting,
  { seed, anchors, scan = true }: { seed?: number; anchors?: Anchor[][]; scan?: boolean } = {},
): PairOrienter {
  if (scan || !anchors) findCandidates(workspace, orienting, [TRAIT_A, TRAIT_B], seed);
  const orienter = new PairOrienter(workspace, orienting);
  orienter.open(TRAIT_A, TRAIT_B);
  orienter.orient(anchors);
  return orienter;
}

/** Anchors on record need no `scan` for candidates, unless others are to be tried. */
export function openEdge(
  workspace: Workspace,
  { cohort: whole, background }: Pick<Orienting, 'cohort' | 'background'>,
  seed: number,
  { traits, rules, thresholdZ, manual, anchors }: EdgeSpec,
  { scan = true } = {},
): Edge {
  const { covariates } = whole;
  const two = createTraitMatrix(workspace, covariates, workspace.scratch(2 * covariates.stride), 2, (side) =>
    adjustedValues(workspace, covariates, whole.traits, traits[side]),
  );
  const candidates = createCandidates(2);
  candidates.thresholds.fill(thresholdZ);
  manual.forEach((markers, side) => setList(candidates.manual, side, markers));
  const orienting = { cohort: { ...whole, traits: two }, rules, candidates };
  const orienter = orientAlone(workspace, orienting, { seed, anchors, scan });
  const edge = { workspace, seed, traits, orienting, orienter };
  const { scorer } = orienter;
  if (!background || !scorer.scored) return edge;
  const judge = new Judge(workspace, background);
  judge.prepare(traits);
  judge.judge(traits[TRAIT_A], traits[TRAIT_B]);
  scorer.applyConfidence(judge.confidence);
  return { ...edge, grounds: judge.grounds(traits[scorer.source], traits[1 - scorer.source]) };
}

/** The frame's slots for each side's anchors. */
export function anchorSlots({ frame, sets }: PairOrienter): number[][] {
  return sets.map((set) => set.toArray().map(({ marker }) => frame.slotOf(marker)));
}
