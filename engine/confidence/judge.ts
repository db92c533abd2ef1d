import type { Workspace } from '../numerics/workspace.ts';
import { CALIBRATED, CONSIDERATIONS, type Consideration, type Uncalibrated } from '../words/confidence.ts';
import type { Background } from './background.ts';
import { CLUE, ClueReader } from './clues.ts';
import { MOST_LOCI } from './loci.ts';
import { ConfidenceModel, type Weights } from './model.ts';
import { findNeighbours, neighboursOf } from './neighbours.ts';
import { NEIGHBOURS } from './shortlists.ts';
import fitted from './weights.json' with { type: 'json' };

const WEIGHTS = fitted as Weights;
const MODEL = new ConfidenceModel(WEIGHTS);

/** Why one direction has the confidence it has. Traits are numbered as in the background. */
export interface Grounds {
  confidence: number;
  reverse: number;
  /** Whether it was lowered because the source has no locus, and no neighbour to stand in for one. */
  heldDown: boolean;
  /** The neighbour that does stand in, or -1. */
  standIn: number;
  /** What each consideration added to the log-odds, against a typical doubtful pair. */
  effects: Record<Consideration, number>;
  r: number;
  /** Among samples that are alike at the source's main locus. */
  rGivenLocus: number;
  /** Z scores: for this direction against the reverse, and against a common cause. */
  againstReverse: number;
  againstCommonCause: number;
  /** Of the source's main locus. */
  place: 'local' | 'distant' | 'unknown';
  atTargetsGene: boolean;
  /** The third trait that explains most of the correlation, and the probability that the source drives it. */
  rival: { trait: number; explained: number; driven: number } | null;
  /** Partners that tell the direction, with a Z score each: reaching one trait only, or one through the other. */
  partners: Record<'stopsAtSource' | 'stopsAtTarget' | 'relayed' | 'relayedBack', { trait: number; z: number }>;
  /** How far the loci put the source ahead of its other partners. */
  lead: number;
  /** A Z score for the correlations among its partners that the source accounts for. */
  centre: number;
  explainedByFactors: number;
  sourceOnFactors: number;
  sourcePartners: number;
  targetPartners: number;
}

function logOdds(p: number): number {
  return Math.log(p / (1 - p));
}

/** From this Z up, a neighbour that goes with the target through the source alone stands in for a locus. */
const VOUCHING_Z = 2;

/** Gives pair after pair its confidence. Traits are numbered as in the analysis. */
export class Judge {
  /** From the first trait to the second, and the reverse. NaN where the pair is outside what was calibrated. */
  readonly confidence = new Float64Array(2);
  private readonly model = MODEL;
  private readonly reader: ClueReader;
  private readonly workspace: Workspace;
  private readonly background: Background;

  constructor(workspace: Workspace, background: Background) {
    this.workspace = workspace;
    this.background = background;
    this.reader = new ClueReader(workspace, background);
  }

  /** Must be given each trait before a pair of it is judged. Many at once are far quicker than one by one. */
  prepare(traits: ArrayLike<number>): void {
    const { numbers, cohort, rivalCount } = this.background;
    if (rivalCount < CALIBRATED.traits) return;
    const wanted = new Uint8Array(numbers.length);
    const distinct: number[] = [];
    for (let i = 0; i < traits.length; i++) {
      if (!wanted[traits[i]] && cohort.traits.usable[numbers[traits[i]]]) distinct.push(numbers[traits[i]]);
      wanted[traits[i]] = 1;
    }
    findNeighbours(this.workspace, this.background, distinct);
  }

  judge(a: number, b: number): Uncalibrated | null {
    const { numbers, neighbours, members } = this.background;
    // The lower number is always read first, so that rounding is the same whichever way a pair is asked about.
    const flipped = +(a > b);
    const first = numbers[flipped ? b : a];
    const second = numbers[flipped ? a : b];
    this.confidence[0] = this.confidence[1] = NaN;
    if (this.reader.associations.testedOn(first, second) < CALIBRATED.samples) return 'fewSamples';
    if (Math.min(neighbours.company[first], neighbours.company[second]) + 1 < CALIBRATED.traits) return 'fewTraits';
    if (members.size > 0 && (members.get(first)?.has(second) || members.get(second)?.has(first))) return 'ownMember';
    this.reader.read(first, second);
    this.model.apply(this.reader.clues);
    this.confidence[flipped] = this.allowed(0, first);
    this.confidence[1 - flipped] = this.allowed(1, second);
    return null;
  }

  /**
   * With nothing known to pass through the source, an arrow fits the data exactly as a hidden common cause does. Only the
   * simulations' own mix of the two could lift it past even odds, so it is squeezed into 0.4 to 0.5, in the same order.
   */
  private allowed(side: number, source: number): number {
    const confidence = this.model.confidence[side];
    return this.background.loci.anchored[source] || this.reader.clues[side][CLUE.passedOn] >= VOUCHING_Z
      ? confidence
      : Math.min(confidence, 0.4 + (confidence - 0.4) / 6);
  }

  /** For [a, b, ...], the confidences [a to b, b to a, ...]. */
  judgeAll(pairs: ArrayLike<number>): Float64Array {
    this.prepare(pairs);
    const confidences = new Float64Array(pairs.length);
    for (let at = 0; at < pairs.length; at += 2) {
      this.judge(pairs[at], pairs[at + 1]);
      confidences.set(this.confidence, at);
    }
    return confidences;
  }

  grounds(source: number, target: number): Grounds | Uncalibrated {
    this.prepare([source, target]);
    const uncalibrated = this.judge(source, target);
    if (uncalibrated) return uncalibrated;
    const { reader, background } = this;
    const { r, says, associations, origins } = reader;
    const side = +(source > target);
    const clues = reader.clues[side];
    const [from, to] = [background.numbers[source], background.numbers[target]];
    const ends = side === 0 ? [from, to] : [to, from];
    /** The neighbour of these sides that says most, if it says more than `nothing`; or -1. */
    const telling = (values: Float64Array, sides: number[], nothing: number, sign = 1): number => {
      let [trait, most] = [-1, sign * nothing];
      for (const own of sides) {
        neighboursOf(background.neighbours, ends[own]).forEach((neighbour, k) => {
          const value = sign * values[own * NEIGHBOURS + k];
          if (value > most) [trait, most] = [neighbour, value];
        });
      }
      return trait;
    };
    const rival = telling(says.left, [0, 1], Math.abs(r), -1);
    const without = (consideration: Consideration): number => {
      const model = new ConfidenceModel(WEIGHTS, consideration);
      model.apply(reader.clues);
      return logOdds(this.model.confidence[side]) - logOdds(model.confidence[side]);
    };
    const explained = (left: number): number => Math.max(0, Math.min(1, 1 - left / Math.abs(r)));
    if (rival >= 0) origins.weigh(from, rival, associations.ofTraits(from, rival), associations.testedOn(from, rival));
    return {
      confidence: this.confidence[0],
      reverse: this.confidence[1],
      heldDown: this.confidence[0] < this.model.confidence[side],
      standIn:
        !background.loci.anchored[from] && clues[CLUE.passedOn] >= VOUCHING_Z
          ? telling(says.passesCleanly, [side], 1)
          : -1,
      effects: Object.fromEntries(CONSIDERATIONS.map((each) => [each, without(each)])) as Grounds['effects'],
      r,
      rGivenLocus: Math.sign(r) * clues[CLUE.leftGivenLocus],
      againstReverse: clues[CLUE.againstReverse],
      againstCommonCause: clues[CLUE.againstCommonCause],
      place: background.loci.local[from * MOST_LOCI]
        ? 'local'
        : background.geneMarkers[from] < 0
          ? 'unknown'
          : 'distant',
      atTargetsGene: clues[CLUE.targetLocal] === 1,
      rival:
        rival < 0
          ? null
          : { trait: rival, explained: explained(reader.leftGivenRival), driven: origins.share(origins.forward) },
      partners: {
        stopsAtSource: { trait: telling(says.passes, [side], 1, -1), z: clues[CLUE.sourceStops] },
        stopsAtTarget: { trait: telling(says.passes, [1 - side], 1, -1), z: clues[CLUE.targetStops] },
        relayed: { trait: telling(says.relays, [side], 0), z: clues[CLUE.sourceRelays] },
        relayedBack: { trait: telling(says.relays, [1 - side], 0), z: reader.clues[1 - side][CLUE.sourceRelays] },
      },
      lead: clues[CLUE.sourceLead],
      centre: clues[CLUE.sourceCentre],
      explainedByFactors: explained(clues[CLUE.leftGivenFactors]),
      sourceOnFactors: clues[CLUE.sourceOnFactors],
      sourcePartners: background.neighbours.partners[from],
      targetPartners: background.neighbours.partners[to],
    };
  }
}
