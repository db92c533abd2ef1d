import type { Anchor } from '../../../engine/neo/anchors.ts';
import { FIELD } from '../../../engine/neo/orientPairs.ts';
import { matchingPairs, type EdgeFilter, type PairIndex } from '../../../engine/network/pairIndex.ts';
import { checkFilter, expectationOf } from '../../../engine/words/confidence.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { isArrow, VERDICT_CODE, VERDICTS, type Verdict } from '../../../engine/words/verdicts.ts';
import type { OrientSummary, PairPage, PairQuery } from '../../../preload/contract.ts';
import { readAnchorSets, readPairs, readTraitNames, type StoredPair } from '../../project/pairs.ts';
import { withoutHidden } from '../overlay.ts';
import { StoredAnalysis } from '../stored.ts';
import { readDirections } from './directions.ts';
import type { StoredResult } from './networkTasks.ts';
import { resolveOrientSettings, type OrientSettings } from './settings.ts';
import type { PreparedAnalysis } from './tasks.ts';

/** A stored pair: its source and target, and the anchors of each. */
export interface StoredEdge {
  row: StoredPair;
  traits: number[];
  anchors: Anchor[][];
}

/** A finished orienting, open for browsing. */
export class OrientResult extends StoredAnalysis {
  readonly settings: OrientSettings = resolveOrientSettings(this.record.settings);
  readonly summary = this.record.summary as OrientSummary;
  readonly traits: string[] = readTraitNames(this.db, this.record.id);

  /** Of the pairs with these verdicts, at least. A result opens on its supported arrows, which are quickly read alone. */
  index(verdicts: readonly Verdict[] = VERDICTS): Promise<PairIndex> {
    const lastVerdict = verdicts.every((name) => name === 'supported') ? VERDICT_CODE.supported : VERDICTS.length - 1;
    const rankedBy = this.summary.judgedPairs > 0 ? 'confidence' : 'oca';
    return this.keep(
      'index',
      lastVerdict,
      () => this.pool.run('indexPairs', { ...this.stored, lastVerdict, rankedBy }),
      2,
    );
  }

  prepared(): Promise<PreparedAnalysis> {
    return this.keep('prepared', null, () =>
      this.pool.run('prepareOrienting', { ...this.data, settings: this.settings }),
    );
  }

  /** How many samples have each trait. */
  async sampleCounts(): Promise<Int32Array> {
    return (await this.prepared()).analysis.orienting.cohort.traits.n;
  }

  async storedEdges(pairs: number[]): Promise<StoredEdge[]> {
    const rows = readPairs(this.db, this.record.id, pairs);
    if (rows.length < pairs.length) throw new UserError('This analysis has no such pair.');
    const setsOf = (row: StoredPair): number[] => [row[FIELD.source_anchors]!, row[FIELD.target_anchors]!];
    const sets = readAnchorSets(this.db, this.record.id, rows.flatMap(setsOf));
    const numbers = await this.keep(
      'markers',
      null,
      async () => new Map((await this.prepared()).markers.map(({ name }, marker) => [name, marker])),
    );
    return rows.map((row) => ({
      row,
      traits: [row[FIELD.source]!, row[FIELD.target]!],
      anchors: setsOf(row).map((set) =>
        sets.get(set)!.markers.map((name, i) => ({ marker: numbers.get(name)!, flags: sets.get(set)!.flags[i] })),
      ),
    }));
  }

  /** Pair numbers, strongest first unless sorted otherwise. */
  matching({ trait = null, ...filter }: EdgeFilter, sort: PairQuery['sort'] = null): Promise<Int32Array> {
    // The table and the network ask for up to three lists, and ask again at every click.
    return this.keep('matching', [filter, trait, sort], () => this.findMatching({ ...filter, trait }, sort), 4);
  }

  private async findMatching(filter: EdgeFilter, sort: PairQuery['sort']): Promise<Int32Array> {
    checkFilter(filter.minConfidence, this.summary);
    const index = await this.index(filter.verdicts);
    const byStrength = !sort || (sort.field === 'verdict' && !sort.descending);
    const order = byStrength
      ? index.byStrength
      : await this.keep('order', sort, () => this.pool.run('sortPairs', { ...this.stored, ...sort }));
    let pairs = await withoutHidden(this, matchingPairs(index, order, filter), filter.statuses);
    if (filter.asAsked) {
      const { scope } = await this.prepared();
      const [sources, targets] = [new Set(scope.sources), new Set(scope.targets)];
      pairs = pairs.filter(
        (pair) =>
          !isArrow(VERDICTS[index.verdict[pair]]) ||
          (sources.has(index.source[pair]) && targets.has(index.target[pair])),
      );
    }
    if (!filter.hideExplained) return pairs;
    const explained = await this.explained(filter);
    return pairs.filter((pair) => !explained[pair]);
  }

  async page({ filter, sort, start, count }: PairQuery): Promise<PairPage> {
    const pairs = await this.matching(filter, sort);
    const { confidence, verdict } = await this.index(filter.verdicts);
    const ofArrows = filter.verdicts.some(isArrow) && !filter.verdicts.every(isArrow);
    return {
      total: pairs.length,
      expectation: expectationOf(
        confidence,
        ofArrows ? pairs.filter((pair) => isArrow(VERDICTS[verdict[pair]])) : pairs,
      ),
      rows: readDirections(this.db, this.record.id, this.traits, pairs.subarray(start, start + count), 'forward'),
    };
  }

  private get stored(): StoredResult {
    return { project: this.db.name, analysis: this.record.id, count: this.summary.storedPairs };
  }

  /** Only arrows that pass the filter can explain another, whichever trait is being looked at. */
  private explained({ verdicts, minOca, minConfidence, asAsked }: EdgeFilter): Promise<Uint8Array> {
    const filter = { verdicts: verdicts.filter(isArrow), minOca, minConfidence, asAsked };
    return this.keep('explained', filter, async () => {
      const input = {
        index: await this.index(filter.verdicts),
        arrows: await this.matching(filter),
        traitCount: this.traits.length,
      };
      const explained = new Uint8Array(this.summary.storedPairs);
      for (const pair of await this.pool.run('findExplained', input)) explained[pair] = 1;
      return explained;
    });
  }
}
