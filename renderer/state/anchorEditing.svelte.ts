import { MANUAL, STAND_IN } from '../../engine/words/anchorFlags.ts';
import type { AnchorEdit, EdgeEvidence, OrientRequest, ResultInfo } from '../../preload/contract.ts';
import { Remote } from './remote.svelte.ts';

/** One edge's anchors as they are being tried out. Nothing is stored until the edit is kept. */
export class AnchorEditing {
  readonly info: ResultInfo;
  readonly pair: number;
  readonly stored: EdgeEvidence;
  /** The stored source, then the target. The editor keeps this order when the verdict turns round. */
  readonly traits: string[];
  /** Each trait's manual markers; none means automatic. */
  manual = $state<string[][]>([]);
  rules = $state<OrientRequest>({});
  readonly rescored: Remote<'evidence'>;
  private readonly unedited: string;

  constructor(info: ResultInfo, pair: number, stored: EdgeEvidence) {
    this.info = info;
    this.pair = pair;
    this.stored = stored;
    this.traits = [stored.names.source, stored.names.target];
    this.reset();
    this.unedited = JSON.stringify(this.edit);
    this.rescored = new Remote('evidence', () => (this.changed ? [info.id, pair, this.edit] : null));
  }

  get changed(): boolean {
    return JSON.stringify(this.edit) !== this.unedited;
  }

  get evidence(): EdgeEvidence {
    return this.rescored.value ?? this.stored;
  }

  endOf(side: number, evidence = this.evidence): 'source' | 'target' {
    return evidence.names.source === this.traits[side] ? 'source' : 'target';
  }

  /** The markers now in use for a trait. */
  markersOf(side: number, withStandIn = true, evidence = this.evidence): string[] {
    const { anchors } = evidence[this.endOf(side, evidence)];
    return anchors
      .filter(({ flags }) => withStandIn || !(flags & STAND_IN))
      .map(({ marker }) => evidence.markers[marker].name);
  }

  /** The first change to a trait takes over its automatic anchors, so that it adds to them or removes one. */
  toggle(side: number, marker: string): void {
    const now = this.manual[side].length > 0 ? this.manual[side] : this.markersOf(side, false);
    this.manual[side] = now.includes(marker) ? now.filter((other) => other !== marker) : [...now, marker];
  }

  reset(): void {
    const { selection, greedyK, forwardK, maxAnchors, alpha, dropRedundant, sameChromosome } = this.info.settings;
    this.rules = { selection, greedyK, forwardK, maxAnchors, alpha, dropRedundant, sameChromosome };
    const isManual = (side: number): boolean =>
      this.stored[this.endOf(side, this.stored)].anchors.some(({ flags }) => flags & MANUAL);
    this.manual = [0, 1].map((side) => (isManual(side) ? this.markersOf(side, false, this.stored) : []));
  }

  /** The edit as an analysis of this one pair, on the same samples and covariates. */
  request(): OrientRequest {
    const { preset, transform, where, adjust, hiddenFactors, seed } = this.info.settings;
    const [source, target] = this.traits;
    const how = this.manual.flat().length > 0 ? 'manual anchors' : 'other anchor rules';
    const covariates = Array.isArray(adjust) ? adjust : this.info.summary.adjustedFor.filter((name) => name === 'sex');
    return {
      preset,
      transform,
      where,
      adjust: covariates,
      hiddenFactors,
      seed,
      ...this.edit,
      pairs: [{ source, target }],
      title: `${source} and ${target}, ${how}`.slice(0, 200),
    };
  }

  private get edit(): AnchorEdit {
    // A field left empty means the analysis's own value.
    const given = Object.entries(this.rules).filter(([, value]) => value !== null);
    return {
      ...Object.fromEntries(given),
      anchors: this.manual.flatMap((markers, side) => markers.map((marker) => ({ trait: this.traits[side], marker }))),
    };
  }
}
