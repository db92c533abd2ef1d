import { MANUAL, SIGNIFICANT, STAND_IN } from '../words/anchorFlags.ts';

/** The most anchors that one trait can have, chosen or manual. */
export const MOST_ANCHORS = 12;

export const SELECTION_METHODS = ['significant', 'greedy', 'forward', 'combined'] as const;

export interface SelectionRules {
  /** `significant` is Lodestone's rule; the others are the original NEO's. */
  method: (typeof SELECTION_METHODS)[number];
  greedyK: number;
  forwardK: number;
  maxAnchors: number;
  /** The genome-wide error rate at which an anchor counts as significant. */
  alpha: number;
  dropRedundant: boolean;
  onePerChromosome: boolean;
}

export interface Anchor {
  marker: number;
  flags: number;
}

/** One trait's anchors within a pair. It is refilled for each pair, to spare the garbage collector. */
export class AnchorSet {
  count = 0;
  /** The flags of all its anchors together. */
  anyFlags = 0;
  readonly markers = new Int32Array(MOST_ANCHORS);
  readonly flags = new Uint8Array(MOST_ANCHORS);

  clear(): void {
    this.count = 0;
    this.anyFlags = 0;
  }

  add(marker: number, flags: number): void {
    this.markers[this.count] = marker;
    this.flags[this.count++] = flags;
    this.anyFlags |= flags;
  }

  assign(anchors: readonly Anchor[]): void {
    this.clear();
    for (const { marker, flags } of anchors) this.add(marker, flags);
  }

  toArray(): Anchor[] {
    return Array.from({ length: this.count }, (_, i) => ({ marker: this.markers[i], flags: this.flags[i] }));
  }

  /** A stand-in lets OCA be computed for the other trait, but gives its own no score. */
  get earnsScore(): boolean {
    return this.count > 0 && (this.anyFlags & STAND_IN) === 0;
  }

  get earnsArrow(): boolean {
    return (this.anyFlags & (SIGNIFICANT | MANUAL)) !== 0;
  }

  get significant(): boolean {
    return (this.anyFlags & SIGNIFICANT) !== 0;
  }
}
