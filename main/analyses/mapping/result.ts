// A finished scan or set of causal tests, open for browsing.
import { readablePart, tallyUndrawn } from '../../../engine/network/readablePart.ts';
import { CALLS } from '../../../engine/words/cmst.ts';
import { checkFilter, expectationOf } from '../../../engine/words/confidence.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { isFoundBy } from '../../../engine/words/views.ts';
import type * as Contract from '../../../preload/contract.ts';
import { readResultRows } from '../../project/resultRows.ts';
import { readView } from '../../project/analyses.ts';
import { dressed, withoutHidden } from '../overlay.ts';
import type { Ends } from '../../../engine/network/pairIndex.ts';
import { firstLook, mappingView } from '../views.ts';
import type { CmstSummary } from '../cmst/index.ts';
import type { CmstSettings } from '../cmst/settings.ts';
import { cmstTable, type CmstRow } from '../cmst/table.ts';
import { kindNamed } from '../registry.ts';
import type { PeakRow } from '../scan/index.ts';
import { StoredAnalysis } from '../stored.ts';
import type { MappingSettings } from './scanning.ts';
import type { PreparedMapping } from './tasks.ts';

export const CALLING_PS = [1, 2, 3, 4].map((model) => `log10p_call_m${model}`);

export class MappingResult extends StoredAnalysis {
  readonly settings = kindNamed(this.record.kind).resolve(this.record.settings) as MappingSettings;

  prepared(): Promise<PreparedMapping> {
    return this.keep('prepared', null, () =>
      this.pool.run('prepareMapping', {
        ...this.data,
        settings: this.settings,
        withConfidence: (this.settings as Partial<CmstSettings>).withoutConfidence === false,
      }),
    );
  }

  view(): Contract.MappingView {
    const first = { ...firstLook(), tab: '', search: '', selected: null, calls: this.firstCalls() };
    return mappingView.safeParse(readView(this.db, this.record.id)).data ?? first;
  }

  async info(): Promise<Contract.ScanInfo | Contract.CmstInfo> {
    const { id, kind: name, title, summary } = this.record;
    const kind = kindNamed(name);
    const { settings } = this;
    const common = {
      id,
      title,
      headline: kind.describe(settings, summary)[0],
      facts: this.facts(),
      settings,
      summary,
      view: this.view(),
    };
    const { mapping } = await this.prepared();
    if (name === 'cmst') return { ...common, kind: name } as Contract.CmstInfo;
    const { at, chromosomes } = mapping.genome;
    const layout = chromosomes.map(({ name: chr, start, end }) => ({ chr, at: Array.from(at.subarray(start, end)) }));
    const aliases = await this.aliases();
    const peaks = readResultRows<PeakRow>(this.db, kind.table!, id);
    const ofPeaks = new Map(peaks.flatMap(({ trait }) => (aliases.has(trait) ? [[trait, aliases.get(trait)!]] : [])));
    return { ...common, kind: 'scan', layout, peaks, aliases: ofPeaks } as Contract.ScanInfo;
  }

  /** By trait, for those that have any. */
  aliases(): Promise<Map<string, string[]>> {
    return this.keep('aliases', null, async () => {
      const { traits, genes } = await this.prepared();
      return new Map(traits.flatMap((name, i) => (genes[i].aliases.length > 0 ? [[name, genes[i].aliases]] : [])));
    });
  }

  /** How many samples have each trait. */
  async sampleCounts(): Promise<Int32Array> {
    return (await this.prepared()).mapping.cohort.traits.n;
  }

  /** Each pair's ends, by pair number. */
  async index(): Promise<Ends> {
    return (await this.rows()).ends;
  }

  /** The pairs with these calls, likeliest first; or most significant first, where none has a confidence. */
  async matching({ calls, search, minConfidence = 0, statuses }: Contract.CallFilter): Promise<Int32Array> {
    checkFilter(minConfidence, this.record.summary as CmstSummary);
    const { rows, order, confidence } = await this.rows();
    const aliases = await this.aliases();
    const named = (pair: number): boolean =>
      [rows[pair].source, rows[pair].target].some((name) => isFoundBy(search, name, aliases));
    return withoutHidden(
      this,
      order.filter(
        (pair) =>
          calls.includes(rows[pair].call) &&
          (minConfidence === 0 || confidence[pair] >= minConfidence) &&
          (!search || named(pair)),
      ),
      statuses,
    );
  }

  async findPair(traits: string[]): Promise<number> {
    const { rows, order } = await this.rows();
    const pair = order.find((own) => traits.includes(rows[own].source) && traits.includes(rows[own].target));
    if (pair === undefined) throw new UserError('This analysis has no such pair.');
    return pair;
  }

  /** A page of them, and a readable part of their network. */
  async pairs(query: Contract.CmstQuery): Promise<Contract.CmstPage> {
    const { start, count, expanded, whole, selected } = query;
    const [{ rows, ends, confidence }, matching, { traits: names }] = await Promise.all([
      this.rows(),
      this.matching(query),
      this.prepared(),
    ]);
    const drawn = readablePart(ends, matching, { overview: true, expanded, whole });
    const shown = drawn.length;
    if (selected !== null && selected < rows.length && !drawn.includes(selected)) drawn.push(selected);
    const { hidden } = tallyUndrawn(ends, matching, drawn, names.length);
    const edges = drawn.map((pair) => {
      const { call, log10p, r } = rows[pair];
      const verdict = call === 'causal' || call === 'reactive' ? 'supported' : 'undecided';
      return {
        pair,
        source: ends.source[pair],
        target: ends.target[pair],
        verdict,
        oca: -(log10p ?? 0),
        r: r ?? 0,
        visible: true,
        onCycle: false,
      } as const;
    });
    const traits = new Set(edges.flatMap(({ source, target }) => [source, target]));
    const nodes = [...traits].map((trait) => ({ trait, name: names[trait], hiddenEdges: hidden[trait] }));
    return {
      total: matching.length,
      rows: Array.from(matching.subarray(start, start + count), (pair) => ({
        ...rows[pair],
        pair,
        arrowConfidence: confidence[pair],
      })),
      expectation: expectationOf(confidence, matching),
      network: await dressed(
        this,
        {
          of: 'cmst',
          nodes,
          edges,
          anchors: [],
          part: drawn.slice(0, shown),
          shown,
          matching: matching.length,
          highestOca: Math.max(2, ...edges.map(({ oca }) => oca)),
        },
        query,
      ),
    };
  }

  private firstCalls(): Contract.MappingView['calls'] {
    const { pairs = Infinity, counts } = this.record.summary as Partial<CmstSummary>;
    return pairs <= 30 || (counts && counts.causal + counts.reactive === 0) ? [...CALLS] : ['causal', 'reactive'];
  }

  numberOf(traits: string[], name: string): number {
    if (!traits.includes(name)) throw new UserError(`This analysis has no trait named "${name}".`);
    return traits.indexOf(name);
  }

  /** A reactive pair's arrow runs from its target. */
  rows(): Promise<{
    rows: CmstRow[];
    order: Int32Array;
    confidence: Float64Array;
    ends: Record<'source' | 'target', Int32Array>;
  }> {
    return this.keep('rows', null, async () => {
      const names = [
        'source',
        'target',
        'chr',
        'pos',
        'n',
        'r',
        'call',
        'log10p',
        'confidence',
        'reverse_confidence',
        'reason',
        ...CALLING_PS,
      ];
      const rows = readResultRows<CmstRow>(this.db, cmstTable, this.record.id, names);
      const numbers = new Map((await this.prepared()).traits.map((name, trait) => [name, trait]));
      const arrows = rows.map(({ source, target, call }) =>
        call === 'reactive' ? [target, source] : [source, target],
      );
      const end = (side: number): Int32Array => Int32Array.from(arrows, (arrow) => numbers.get(arrow[side])!);
      const confidence = Float64Array.from(
        rows,
        (row) => (row.call === 'reactive' ? row.reverse_confidence : row.confidence) ?? NaN,
      );
      const order = Int32Array.from(rows.keys()).sort(
        (a, b) => (confidence[b] || 0) - (confidence[a] || 0) || (rows[a].log10p ?? 1) - (rows[b].log10p ?? 1),
      );
      return { rows, order, confidence, ends: { source: end(0), target: end(1) } };
    });
  }
}
