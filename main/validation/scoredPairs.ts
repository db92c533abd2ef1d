// Either kind of result as validation sees it: its arrows, and every direction that some method could call.
import { range } from '../../engine/numerics/lists.ts';
import { adjustLog10P } from '../../engine/numerics/multipleTesting.ts';
import type { Method } from '../../engine/validation/curves.ts';
import { PENALTIES, TESTS } from '../../engine/words/cmst.ts';
import { BARS, isArrow, VERDICTS } from '../../engine/words/verdicts.ts';
import { cmstTable, type CmstRow } from '../analyses/cmst/table.ts';
import type { Connection } from '../project/connection.ts';
import { readPairFields } from '../project/pairs.ts';
import { readResultRows } from '../project/resultRows.ts';

/** `score` is OCA, or -log10 of CMST's p. `anchors` are the numbers of the stored sets. */
export interface Arrow {
  pair: number;
  source: number;
  target: number;
  group: string;
  score: number;
  confidence: number;
  anchors?: number[];
}

export interface ScoredDirection {
  source: number;
  target: number;
  r: number;
  confidence: number;
  /** Whether the source is anchored at its gene; or else the number of its stored anchors, which tell. */
  local: boolean | number;
}

export interface ScoredPairs {
  arrows: Arrow[];
  /** Those from these sources, and the methods that judge them. */
  directionsFrom(isWanted: (source: number) => boolean): { directions: ScoredDirection[]; methods: Method[] };
  thresholdLabel: string;
}

export interface StoredPairs {
  analysis: number;
  kind: string;
  traits: string[];
}

const SCORES = [0, 0.3, 0.5, 0.8, 1, 1.5, 2, 2.5, 3];
const LEVELS = range(1, 11).map((percent) => percent / 100);

function oriented(db: Connection, analysis: number): ScoredPairs {
  const {
    source,
    target,
    source_anchors,
    target_anchors,
    verdict,
    r,
    oca,
    cpa,
    reverse_oca,
    reverse_cpa,
    confidence,
    reverse_confidence,
  } = readPairFields(db, analysis, [
    'source',
    'target',
    'source_anchors',
    'target_anchors',
    'verdict',
    'r',
    'oca',
    'cpa',
    'reverse_oca',
    'reverse_cpa',
    'confidence',
    'reverse_confidence',
  ]);
  const pairs = range(0, source.length);
  const [ends, anchors] = [
    [source, target],
    [source_anchors, target_anchors],
  ];
  return {
    thresholdLabel: 'Least score that counts as a call',
    arrows: pairs
      .filter((pair) => isArrow(VERDICTS[verdict[pair]]))
      .map((pair) => ({
        pair,
        source: source[pair],
        target: target[pair],
        group: VERDICTS[verdict[pair]],
        score: oca[pair],
        confidence: confidence[pair],
        anchors: [source_anchors[pair], target_anchors[pair]],
      })),
    directionsFrom(isWanted) {
      const wanted = [0, 1].flatMap((side) =>
        pairs.filter((pair) => isWanted(ends[side][pair])).map((pair) => ({ pair, side })),
      );
      const verdictOf = (i: number): string => (wanted[i].side === 0 ? VERDICTS[verdict[wanted[i].pair]] : '');
      const scoring = (name: string, label: string, usual: number, scores: Float64Array[]): Method => ({
        name,
        label,
        usual,
        thresholds: SCORES,
        calls: (i, least) => scores[wanted[i].side][wanted[i].pair] >= least,
      });
      const fixed = { thresholds: [null], usual: null };
      return {
        directions: wanted.map(({ pair, side }) => ({
          source: ends[side][pair],
          target: ends[1 - side][pair],
          r: r[pair],
          confidence: (side === 0 ? confidence : reverse_confidence)[pair],
          local: anchors[side][pair],
        })),
        methods: [
          {
            name: 'arrows',
            label: 'Arrows',
            ...fixed,
            calls: (i) => verdictOf(i) === 'supported' || verdictOf(i) === 'suggestive',
          },
          { name: 'supported', label: 'Supported arrows', ...fixed, calls: (i) => verdictOf(i) === 'supported' },
          scoring('leo_nb_oca', 'LEO.NB.OCA', BARS.oca, [oca, reverse_oca]),
          scoring('leo_nb_cpa', 'LEO.NB.CPA', BARS.cpa, [cpa, reverse_cpa]),
        ],
      };
    },
  };
}

const TEST_LABELS = { parametric: 'Parametric', nonparametric: 'Non-parametric', joint: 'Joint' };

/** As in the paper, only the direction from the regulator is judged, and only a call of M1 counts. */
function tested(db: Connection, analysis: number, traits: string[]): ScoredPairs {
  const tests = TESTS.flatMap((test) =>
    PENALTIES.map((penalty) => ({ test, penalty, column: `log10p_${test}_${penalty}_m1` })),
  );
  const names = [
    'source',
    'target',
    'call',
    'log10p',
    'r',
    'local',
    'confidence',
    'reverse_confidence',
    'best_aic',
    'best_bic',
    'p_cit_causal',
    'p_cit_reactive',
  ];
  const rows = readResultRows<CmstRow>(db, cmstTable, analysis, [...names, ...tests.map(({ column }) => column)]);
  const numbers = new Map(traits.map((name, trait) => [name, trait]));
  const ends = rows.map(({ source, target }) => [numbers.get(source)!, numbers.get(target)!]);
  const column = (name: string): Float64Array => Float64Array.from(rows, (row) => Number(row[name] ?? NaN));
  return {
    thresholdLabel: 'Significance level',
    arrows: rows.flatMap(({ call, log10p, confidence: forward, reverse_confidence: reverse }, pair) => {
      const confidence = (call === 'reactive' ? reverse : forward) ?? NaN;
      const [source, target] = call === 'reactive' ? ends[pair].toReversed() : ends[pair];
      return call === 'causal' || call === 'reactive'
        ? [{ pair, source, target, group: call, score: -log10p!, confidence }]
        : [];
    }),
    directionsFrom(isWanted) {
      const wanted = range(0, rows.length).filter((pair) => isWanted(ends[pair][0]));
      const method = (name: string, label: string, calls: (pair: number, alpha: number) => boolean): Method => ({
        name,
        label,
        thresholds: LEVELS,
        usual: BARS.p,
        calls: (i, alpha) => calls(wanted[i], alpha),
      });
      const [causal, reactive] = [column('p_cit_causal'), column('p_cit_reactive')];
      return {
        directions: wanted.map((pair) => ({
          source: ends[pair][0],
          target: ends[pair][1],
          r: rows[pair].r ?? NaN,
          confidence: rows[pair].confidence ?? NaN,
          local: rows[pair].local === 1,
        })),
        methods: [
          {
            ...method('calls', 'Causal calls', (pair) => rows[pair].call === 'causal'),
            thresholds: [null],
            usual: null,
          },
          ...PENALTIES.map((penalty) =>
            method(penalty, penalty.toUpperCase(), (pair) => rows[pair][`best_${penalty}`] === 1),
          ),
          ...(causal.some(Number.isFinite)
            ? [method('cit', 'CIT', (pair, alpha) => causal[pair] <= alpha && reactive[pair] > alpha)]
            : []),
          ...tests.map(({ test, penalty, column: name }) => {
            const log10Ps = test === 'nonparametric' ? adjustLog10P(column(name), 'bh') : column(name);
            return method(
              `${test}_${penalty}`,
              `${TEST_LABELS[test]} ${penalty.toUpperCase()}`,
              (pair, alpha) => log10Ps[pair] <= Math.log10(alpha),
            );
          }),
        ],
      };
    },
  };
}

export function readScoredPairs(db: Connection, { analysis, kind, traits }: StoredPairs): ScoredPairs {
  return kind === 'orient' ? oriented(db, analysis) : tested(db, analysis, traits);
}

export function tallyStatuses(statuses: Iterable<number>): number[] {
  const counts = [0, 0, 0, 0];
  for (const status of statuses) counts[status]++;
  return counts;
}
