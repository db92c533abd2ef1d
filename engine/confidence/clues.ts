// What confidence goes by. docs/confidence.md describes each clue.
import { larger, signOf, smaller } from '../numerics/unbranched.ts';
import type { Block, Workspace } from '../numerics/workspace.ts';
import { Associations, asZ, bounded, partial, zOf } from './associations.ts';
import type { Background } from './background.ts';
import { MOST_LOCI } from './loci.ts';
import { Origins } from './origins.ts';
import { NEIGHBOURS } from './shortlists.ts';

export const CLUES = [
  'samples',
  'correlation',
  'againstReverse',
  'againstCommonCause',
  'bypass',
  'sourceOwnLocus',
  'targetOwnLocus',
  'leftGivenLocus',
  'local',
  'localReach',
  'targetLocal',
  'rivalShare',
  'leftGivenRival',
  'standsOut',
  'sourceLead',
  'targetLead',
  'sourceStops',
  'targetStops',
  'sourceRelays',
  'passedOn',
  'sourceCentre',
  'leftGivenFactors',
  'sourceOnFactors',
  'sourcePartners',
  'targetPartners',
  // The model of direction writes this one, for the model of links.
  'clearDirection',
] as const;
export type Clue = (typeof CLUES)[number];
export const CLUE = Object.fromEntries(CLUES.map((clue, i) => [clue, i])) as Record<Clue, number>;

const RELAY = { mostBypassZ: 2.5, mostZ: 4 };
const TINY = 1e-6;

/** Reads the clues of pair after pair, whose neighbours must have been found. */
export class ClueReader {
  /** By the side that is taken for the source. */
  readonly clues = [new Float64Array(CLUES.length), new Float64Array(CLUES.length)];
  /** The least of the pair's correlation that any neighbour leaves. */
  leftGivenRival = 0;
  /** What each neighbour of the first side, and then of the second, says. The clues are the most telling of these. */
  readonly says = {
    left: new Float64Array(2 * NEIGHBOURS),
    /** Above 1 if it more likely reaches the other side through its own side alone than not at all. */
    passes: new Float64Array(2 * NEIGHBOURS),
    /** The same for one beyond chance that hardly bypasses its own side; else 1 at most. */
    passesCleanly: new Float64Array(2 * NEIGHBOURS),
    relays: new Float64Array(2 * NEIGHBOURS),
  };
  r = 0;
  readonly associations: Associations;
  readonly origins: Origins;
  private n = 0;
  private readonly onTarget: Block;
  private readonly background: Background;

  constructor(workspace: Workspace, background: Background) {
    this.background = background;
    this.onTarget = workspace.scratch(NEIGHBOURS);
    this.associations = new Associations(workspace, background);
    this.origins = new Origins(workspace, background, this.associations);
  }

  read(first: number, second: number): void {
    const { origins, clues } = this;
    const r = (this.r = this.associations.ofTraits(first, second));
    const n = (this.n = this.associations.testedOn(first, second));
    origins.weigh(first, second, r, n);
    this.leftGivenRival = Math.abs(r);
    this.readSide(0, first, second, origins.forward - origins.backward, origins.forward - origins.common);
    this.readSide(1, second, first, origins.backward - origins.forward, origins.backward - origins.common);
    const left = this.leftGivenRival;
    clues[0][CLUE.samples] = clues[1][CLUE.samples] = 1 / Math.sqrt(n);
    clues[0][CLUE.correlation] = clues[1][CLUE.correlation] = Math.abs(zOf(r, n));
    clues[0][CLUE.leftGivenRival] = clues[1][CLUE.leftGivenRival] = zOf(left, n);
    this.readFactors(first, second);
  }

  private readSide(side: number, source: number, target: number, overReverse: number, overCommon: number): void {
    const { neighbours, loci, geneMarkers } = this.background;
    const { r, n } = this;
    const clues = this.clues[side];
    clues[CLUE.againstReverse] = asZ(overReverse);
    clues[CLUE.againstCommonCause] = asZ(overCommon);

    // Signs are turned so that positive is the way an arrow from the source would carry its main locus.
    const onSource = loci.r[source * MOST_LOCI];
    const onTarget = this.origins.reach[side];
    const expected = signOf(onSource * r);
    const givenSource = partial(onTarget, onSource, r);
    const local = loci.local[source * MOST_LOCI];
    clues[CLUE.bypass] = zOf(expected * givenSource, n);
    clues[CLUE.leftGivenLocus] = signOf(r) * partial(r, onSource, onTarget);
    clues[CLUE.local] = local ? 1 : geneMarkers[source] < 0 ? 0 : -1;
    clues[CLUE.localReach] = local ? zOf(expected * onTarget, n) : 0;
    clues[CLUE.targetLocal] = this.origins.atOthersGene[side];

    this.readNeighbours(side, source, target);
    const other = this.clues[1 - side];
    clues[CLUE.sourceOwnLocus] = other[CLUE.targetOwnLocus] = neighbours.ownLocus[source];
    clues[CLUE.sourcePartners] = other[CLUE.targetPartners] = neighbours.logPartners[source];
    clues[CLUE.sourceCentre] = neighbours.centre[source];
    clues[CLUE.standsOut] = Math.abs(r) / (Math.abs(neighbours.r[(target + 1) * NEIGHBOURS - 1]) + TINY);
  }

  /**
   * Each of the source's neighbours serves twice. It is a rival, as far as it explains the pair's correlation and the
   * source does not drive it. And it is an anchor of a kind: what reaches a true source must go on to its target.
   */
  private readNeighbours(side: number, source: number, target: number): void {
    const { traits, r: correlations, drives, follows, beyondChance } = this.background.neighbours;
    const { r, n, says } = this;
    const sign = signOf(r);
    const perSize = 1 / (Math.abs(r) + TINY);
    const perUnexplained = 1 / (1 - r * r);
    const mostBypass = RELAY.mostBypassZ ** 2 / n;
    this.associations.ofNeighbours(source, target, this.onTarget);
    let least = this.leftGivenRival;
    let rivalShare = 0;
    let lead = 0;
    let relays = 0;
    // Ratios of residual variances, whose logs are log-likelihoods. Multiplying them saves a log for each neighbour.
    let stops = 1;
    let passedOn = 1;
    for (let k = 0; k < NEIGHBOURS; k++) {
      const at = source * NEIGHBOURS + k;
      const slot = side * NEIGHBOURS + k;
      says.left[slot] = says.passes[slot] = says.passesCleanly[slot] = 1;
      says.relays[slot] = 0;
      if (traits[at] < 0 || traits[at] === target) continue;
      const onSource = correlations[at];
      const onTarget = this.onTarget.values[k];
      const offSource = 1 - onSource * onSource;
      const offTarget = 1 - onTarget * onTarget;
      const perBoth = 1 / (offSource * offTarget);
      const left = (says.left[slot] = sign * bounded((r - onSource * onTarget) * Math.sqrt(perBoth)));
      least = smaller(least, left);
      rivalShare = larger(rivalShare, (1 - larger(left, 0) * perSize) * (1 - drives[at]));
      lead += (drives[at] - follows[at]) * Math.abs(onSource);

      const bypass = bounded((onTarget - onSource * r) ** 2 * offTarget * perBoth * perUnexplained);
      const passes = (says.passes[slot] = (1 - bypass) * offSource * perBoth);
      const isClean = +(bypass < mostBypass);
      stops *= smaller(passes, 1);
      passedOn = larger(passedOn, (says.passesCleanly[slot] = passes * (isClean & beyondChance[at])));
      if (isClean & +(passes > 1) & +(follows[at] * RELAY.mostZ > relays)) {
        says.relays[slot] = follows[at] * Math.min(RELAY.mostZ, Math.sqrt(n * Math.log(passes)));
        relays = larger(relays, says.relays[slot]);
      }
    }
    this.leftGivenRival = least;
    const own = this.clues[side];
    const other = this.clues[1 - side];
    own[CLUE.rivalShare] = rivalShare;
    own[CLUE.sourceRelays] = relays;
    own[CLUE.passedOn] = Math.sqrt(n * Math.abs(Math.log(passedOn)));
    own[CLUE.sourceLead] = other[CLUE.targetLead] = lead;
    own[CLUE.sourceStops] = other[CLUE.targetStops] = Math.sqrt(n * Math.abs(Math.log(stops)));
  }

  private readFactors(first: number, second: number): void {
    const { loadings, cohort } = this.background;
    const { clues, r } = this;
    const count = loadings.length / cohort.traits.count;
    let shared = 0;
    let ofFirst = 0;
    let ofSecond = 0;
    for (let k = 0; k < count; k++) {
      const x = loadings[first * count + k];
      const y = loadings[second * count + k];
      shared += x * y;
      ofFirst += x * x;
      ofSecond += y * y;
    }
    const left = bounded((r - shared) / Math.sqrt((1 - bounded(ofFirst)) * (1 - bounded(ofSecond))));
    clues[0][CLUE.leftGivenFactors] = clues[1][CLUE.leftGivenFactors] = signOf(r) * left;
    clues[0][CLUE.sourceOnFactors] = ofFirst;
    clues[1][CLUE.sourceOnFactors] = ofSecond;
  }
}
