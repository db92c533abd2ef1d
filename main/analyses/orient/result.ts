import { explain } from '../../../engine/neo/explanation.ts';
import { FIELD } from '../../../engine/neo/orientPairs.ts';
import { matchingPairs, type EdgeFilter, type PairIndex } from '../../../engine/network/pairIndex.ts';
import { readablePart } from '../../../engine/network/readablePart.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { BARS, VERDICTS } from '../../../engine/words/verdicts.ts';
import type {
  EdgeEvidence,
  Network,
  NetworkQuery,
  OrientSummary,
  PairPage,
  PairQuery,
} from '../../../preload/contract.ts';
import type { Pool } from '../../jobs/pool.ts';
import type { AnalysisRecord } from '../../project/analyses.ts';
import type { Connection } from '../../project/connection.ts';
import { readAnchorSets, readPairs, readTraitNames } from '../../project/pairs.ts';
import { readDirections } from './directions.ts';
import { resolveOrientSettings, type OrientSettings } from './settings.ts';
import type { PreparedAnalysis } from './tasks.ts';

/** A finished analysis, open for browsing. What it needs of the data is loaded on first use and then kept. */
export class OrientResult {
  readonly record: AnalysisRecord;
  readonly settings: OrientSettings;
  readonly summary: OrientSummary;
  readonly traits: string[];
  private readonly db: Connection;
  private readonly pool: Pool;
  private loadingIndex?: Promise<PairIndex>;
  private preparing?: Promise<PreparedAnalysis & { markerNumbers: Map<string, number> }>;
  private sorting?: { key: string; order: Promise<Int32Array> };

  constructor(db: Connection, pool: Pool, record: AnalysisRecord) {
    this.db = db;
    this.pool = pool;
    this.record = record;
    this.settings = resolveOrientSettings(record.settings);
    this.summary = record.summary as OrientSummary;
    this.traits = readTraitNames(db, record.id);
  }

  private get stored(): { project: string; analysis: number; count: number } {
    return { project: this.db.name, analysis: this.record.id, count: this.summary.storedPairs };
  }

  index(): Promise<PairIndex> {
    return (this.loadingIndex ??= this.pool.run('indexPairs', this.stored));
  }

  /** The data exactly as the analysis saw them, whatever has been imported since. */
  prepared(): Promise<PreparedAnalysis & { markerNumbers: Map<string, number> }> {
    const input = { project: this.db.name, data: this.record.data, settings: this.settings };
    return (this.preparing ??= this.pool.run('prepareOrienting', input).then((prepared) => {
      prepared.analysis.orienting.candidates.thresholds.fill(this.summary.thresholdZ);
      return { ...prepared, markerNumbers: new Map(prepared.markers.map(({ name }, marker) => [name, marker])) };
    }));
  }

  /** Pair numbers, strongest first unless sorted otherwise. */
  async matching(filter: EdgeFilter, sort: PairQuery['sort'] = null): Promise<Int32Array> {
    const index = await this.index();
    if (!sort || (sort.field === 'verdict' && !sort.descending)) return matchingPairs(index, index.byStrength, filter);
    const key = JSON.stringify(sort);
    if (this.sorting?.key !== key)
      this.sorting = { key, order: this.pool.run('sortPairs', { ...this.stored, ...sort }) };
    return matchingPairs(index, await this.sorting.order, filter);
  }

  async page({ filter, sort, start, count }: PairQuery): Promise<PairPage> {
    const pairs = await this.matching(filter, sort);
    return {
      total: pairs.length,
      rows: readDirections(this.db, this.record.id, this.traits, pairs.subarray(start, start + count), 'forward'),
    };
  }

  async network({ filter, selected, ...part }: NetworkQuery): Promise<Network> {
    const index = await this.index();
    const { source, target, verdict, oca } = index;
    // The threshold hides edges but does not choose them, so that the picture holds still while it moves.
    const candidates = await this.matching({ ...filter, minOca: BARS.oca });
    const chosen = readablePart(index, candidates, part);
    const matching = matchingPairs(index, candidates, filter);
    const visible = [...matchingPairs(index, Int32Array.from(chosen), filter)];
    const extra = selected !== null && selected < source.length && !chosen.includes(selected) ? [selected] : [];

    const hidden = new Int32Array(this.traits.length);
    const count = (pairs: Iterable<number>, step: number): void => {
      for (const pair of pairs) {
        hidden[source[pair]] += step;
        hidden[target[pair]] += step;
      }
    };
    count(matching, 1);
    const shown = [...visible, ...extra.filter((pair) => matching.includes(pair))];
    count(shown, -1);
    const traits = new Set([
      ...part.expanded.filter((trait) => trait < hidden.length),
      ...[...chosen, ...extra].flatMap((pair) => [source[pair], target[pair]]),
    ]);
    const rows = readPairs(this.db, this.record.id, [...chosen, ...extra]);
    return {
      nodes: [...traits].map((trait) => ({ trait, hiddenEdges: hidden[trait] })),
      edges: [...chosen, ...extra].map((pair, i) => ({
        r: rows[i][FIELD.r] ?? NaN,
        pair,
        source: source[pair],
        target: target[pair],
        verdict: VERDICTS[verdict[pair]],
        oca: oca[pair],
        visible: visible.includes(pair) || pair === selected,
      })),
      shown: shown.length,
      matching: matching.length,
      highestOca: candidates.reduce((highest, pair) => (oca[pair] > highest ? oca[pair] : highest), BARS.oca),
    };
  }

  async evidence(pair: number): Promise<EdgeEvidence> {
    const row = readPairs(this.db, this.record.id, [pair]).at(0);
    if (!row) throw new UserError('This analysis has no such pair.');
    const { analysis, markers, markerNumbers } = await this.prepared();
    const numbers = [row[FIELD.source_anchors]!, row[FIELD.target_anchors]!];
    const sets = readAnchorSets(this.db, this.record.id, numbers);
    const [sourceAnchors, targetAnchors] = numbers.map((number) => {
      const set = sets.get(number)!;
      return set.markers.map((name, i) => ({ marker: markerNumbers.get(name)!, flags: set.flags[i] }));
    });
    const evidence = await this.pool.run('weighEvidence', {
      ...analysis,
      edge: { traits: [row[FIELD.source]!, row[FIELD.target]!], anchors: [sourceAnchors, targetAnchors] },
    });
    const [source, target] = [evidence.source, evidence.target].map(({ trait }) => this.traits[trait]);
    return {
      ...evidence,
      names: { source, target },
      markers: Object.fromEntries([...sourceAnchors, ...targetAnchors].map(({ marker }) => [marker, markers[marker]])),
      explanation: explain(evidence, source, target),
    };
  }
}
