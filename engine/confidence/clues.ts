// What confidence goes by. docs/confidence.md describes each clue.
import type { Block, Workspace } from '../numerics/workspace.ts';
import { Associations, asZ, bounded, gain, partial } from './associations.ts';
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
] as const;
export type Clue = (typeof CLUES)[number];
export const CLUE = Object.fromEntries(CLUES.map((clue, i) => [clue, i])) as Record<Clue, number>;

const RELAY = { mostBypassZ: 2.5, mostZ: 4 };

/** Reads the clues of pair after pair, whose neighbours must have been found. */
export class ClueReader {
  /** By the side that is taken for the source. */
  readonly clues = [new Float64Array(CLUES.length), new Float64Array(CLUES.length)];
  /** The third trait that leaves least of the pair's correlation, or -1; and how much it leaves. */
  rival = -1;
  leftGivenRival = 0;
  /** For each side: the neighbour whose influence most clearly stops there, and the one it most clearly passes on; or -1. */
  readonly stopped = new Int32Array(2);
  readonly relayed = new Int32Array(2);
  /** For each side: the neighbour, beyond chance, that most clearly goes with the other side through it alone; or -1. */
  readonly passedOn = new Int32Array(2);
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
    this.rival = -1;
    this.leftGivenRival = Math.abs(r);
    this.readSide(0, first, second, origins.forward - origins.backward, origins.forward - origins.common);
    this.readSide(1, second, first, origins.backward - origins.forward, origins.backward - origins.common);
    const left = this.leftGivenRival;
    clues[0][CLUE.samples] = clues[1][CLUE.samples] = 1 / Math.sqrt(n);
    clues[0][CLUE.correlation] = clues[1][CLUE.correlation] = asZ(gain(r, n));
    clues[0][CLUE.leftGivenRival] = clues[1][CLUE.leftGivenRival] = Math.sign(left) * asZ(gain(left, n));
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
    const expected = onSource * r < 0 ? -1 : 1;
    const givenSource = partial(onTarget, onSource, r);
    const local = loci.local[source * MOST_LOCI];
    clues[CLUE.bypass] = Math.sign(expected * givenSource) * asZ(gain(givenSource, n));
    clues[CLUE.leftGivenLocus] = Math.sign(r) * partial(r, onSource, onTarget);
    clues[CLUE.local] = local ? 1 : geneMarkers[source] < 0 ? 0 : -1;
    clues[CLUE.localReach] = local ? Math.sign(expected * onTarget) * asZ(gain(onTarget, n)) : 0;
    clues[CLUE.targetLocal] = this.origins.atOthersGene[side];

    this.readNeighbours(side, source, target);
    const other = this.clues[1 - side];
    clues[CLUE.sourceOwnLocus] = other[CLUE.targetOwnLocus] = neighbours.ownLocus[source];
    clues[CLUE.sourcePartners] = other[CLUE.targetPartners] = neighbours.logPartners[source];
    clues[CLUE.sourceCentre] = neighbours.centre[source];
    clues[CLUE.standsOut] = Math.abs(r / neighbours.r[(target + 1) * NEIGHBOURS - 1]);
  }

  /**
   * Each of the source's neighbours serves twice. It is a rival, as far as it explains the pair's correlation and the
   * source does not drive it. And it is an anchor of a kind: what reaches a true source must go on to its target.
   */
  private readNeighbours(side: number, source: number, target: number): void {
    const { traits, r: correlations, drives, follows, beyondChance } = this.background.neighbours;
    const { r, n } = this;
    const unexplained = 1 - r * r;
    const sign = r < 0 ? -1 : 1;
    const perSize = sign / r;
    this.associations.ofNeighbours(source, target, this.onTarget);
    let rivalShare = 0;
    let lead = 0;
    let relays = 0;
    // Ratios of residual variances, whose logs are log-likelihoods. Multiplying them saves a log for each neighbour.
    let stops = 1;
    let strongestStop = 1;
    let strongestPass = 1;
    this.stopped[side] = this.relayed[side] = this.passedOn[side] = -1;
    for (let at = source * NEIGHBOURS; at < (source + 1) * NEIGHBOURS; at++) {
      const neighbour = traits[at];
      if (neighbour < 0 || neighbour === target) continue;
      const onSource = correlations[at];
      const onTarget = this.onTarget.values[at - source * NEIGHBOURS];
      const offSource = 1 - onSource * onSource;
      const offTarget = 1 - onTarget * onTarget;
      const left = sign * bounded((r - onSource * onTarget) / Math.sqrt(offSource * offTarget));
      if (left < this.leftGivenRival) {
        this.leftGivenRival = left;
        this.rival = neighbour;
      }
      const share = (left < 0 ? 1 : 1 - left * perSize) * (1 - drives[at]);
      if (share > rivalShare) rivalShare = share;
      lead += (drives[at] - follows[at]) * Math.abs(onSource);

      // Above 1 if the neighbour more likely reaches the target through the source alone than not at all.
      const bypass = bounded((onTarget - onSource * r) ** 2 / (offSource * unexplained));
      const passes = (1 - bypass) / offTarget;
      if (passes < 1) {
        stops *= passes;
        if (passes < strongestStop) {
          strongestStop = passes;
          this.stopped[side] = neighbour;
        }
      } else if (n * bypass < RELAY.mostBypassZ ** 2) {
        if (passes > strongestPass && beyondChance[at]) {
          strongestPass = passes;
          this.passedOn[side] = neighbour;
        }
        if (follows[at] * RELAY.mostZ <= relays) continue;
        const relay = follows[at] * Math.min(RELAY.mostZ, Math.sqrt(n * Math.log(passes)));
        if (relay > relays) {
          relays = relay;
          this.relayed[side] = neighbour;
        }
      }
    }
    const own = this.clues[side];
    const other = this.clues[1 - side];
    own[CLUE.rivalShare] = rivalShare;
    own[CLUE.sourceRelays] = relays;
    own[CLUE.passedOn] = strongestPass > 1 ? Math.sqrt(n * Math.log(strongestPass)) : 0;
    own[CLUE.sourceLead] = other[CLUE.targetLead] = lead;
    own[CLUE.sourceStops] = other[CLUE.targetStops] = stops < 1 ? Math.sqrt(-n * Math.log(stops)) : 0;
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
    clues[0][CLUE.leftGivenFactors] = clues[1][CLUE.leftGivenFactors] = Math.sign(r) * left;
    clues[0][CLUE.sourceOnFactors] = ofFirst;
    clues[1][CLUE.sourceOnFactors] = ofSecond;
  }
}
