// Everything in a workbook besides the result's own rows.
import { describeSubject } from '../../engine/words/notes.ts';
import { counted, formatCount } from '../../engine/words/numbers.ts';
import { tableOf, type Cell, type SmallTable } from '../../engine/words/tables.ts';
import { STATUS_WORDS, STATUSES, testedCount } from '../../engine/words/validation.ts';
import {
  CURVE_COLUMNS,
  describeValidation,
  RANKING_COLUMNS,
  REGULATOR_COLUMNS,
} from '../../engine/words/validationText.ts';
import { BARS, VERDICTS } from '../../engine/words/verdicts.ts';
import type { ExportOptions, Validation } from '../../preload/contract.ts';
import type { MappingResult } from '../analyses/mapping/result.ts';
import { evidenceOfAll } from '../analyses/orient/edgeViews.ts';
import { OrientResult } from '../analyses/orient/result.ts';
import { kindNamed } from '../analyses/registry.ts';
import type { Job } from '../jobs/jobs.ts';
import { listNotes } from '../project/notes.ts';
import { listValidations } from '../project/validations.ts';
import { sampleFacts, writeMethods } from './manuscript.ts';
import type { WorkbookParts } from './workbook.ts';

/** A log is some 60 rows, so a whole screen's would not fit a sheet. */
const DEFAULT_LOGS = 500;

function chosenRows(traits: string[], { filter, calls }: ExportOptions): string {
  const hidden =
    (filter ?? calls)?.statuses?.hidden.map((status) => `without those ${STATUS_WORDS[status].label.toLowerCase()}`) ??
    [];
  const conditions = [
    (filter?.verdicts ?? calls?.calls)?.join(', '),
    filter && filter.minOca > BARS.oca && `arrows with OCA ≥ ${filter.minOca}`,
    (filter ?? calls)?.minConfidence && `confidence ≥ ${(filter ?? calls)!.minConfidence}`,
    filter?.asAsked && 'in the direction asked',
    filter?.hideExplained && 'without arrows that a longer path explains',
    typeof filter?.trait === 'number' && `involving ${traits[filter.trait]}`,
    calls?.search && `with "${calls.search}" in a name`,
    ...hidden,
  ];
  return (filter ?? calls) ? conditions.filter(Boolean).join('; ') : 'all that were stored';
}

function validationRows({ id, title, summary }: Validation): Cell[][] {
  const chance: Cell[][] =
    summary.kind === 'replication'
      ? [
          [
            'By chance',
            `Replicated with shuffled genotypes, from ${counted(summary.chance.trials, 'trial')}`,
            Number((summary.chance.rate * testedCount(summary.counts)).toPrecision(2)),
          ],
        ]
      : [];
  return [
    [`Validation ${id}`, title],
    ['Result', describeValidation(summary)],
    ...STATUSES[summary.kind].map((status, i) => [
      STATUS_WORDS[status].label,
      STATUS_WORDS[status].meaning,
      summary.counts[i],
    ]),
    ...chance,
    ...[...summary.caveats, ...summary.notes].map((note) => ['Note', note]),
    [],
  ];
}

function validationTables({ id, summary }: Validation): SmallTable[] {
  if (summary.kind === 'replication') {
    const counts = STATUSES.replication.map((name, i) => ({
      name,
      shown: 'count' as const,
      meaning: STATUS_WORDS[name].meaning,
      value: (row: { counts: number[] }) => row.counts[i],
    }));
    return [
      tableOf(
        `Sources ${id}`,
        [
          {
            name: 'source',
            shown: 'text',
            meaning: 'A trait with arrows, which are counted by status.',
            value: ({ name }) => name,
          },
          ...counts,
        ],
        summary.sources,
      ),
      tableOf(
        `Bands ${id}`,
        [
          {
            name: 'ranked_by',
            shown: 'text',
            meaning: "Confidence, or the analysis's own score, in bands of the same sizes.",
            value: (row) => row.by,
          },
          { name: 'band', shown: 'text', meaning: 'Its range.', value: (row) => row.name },
          ...counts,
        ],
        [
          ...summary.bands.byConfidence.map((band) => ({ ...band, by: 'confidence' })),
          ...summary.bands.byScore.map((band) => ({ ...band, by: 'score' })),
        ],
      ),
    ].filter(({ rows }) => rows.length > 0);
  }
  const unmatched = Object.entries(summary.unmatched).flatMap(([role, names]) =>
    names.map((name) => [name, role.slice(0, -1)]),
  );
  return [
    tableOf(`Curves ${id}`, CURVE_COLUMNS, summary.curves),
    tableOf(`Rankings ${id}`, RANKING_COLUMNS, summary.rankings),
    tableOf(`Regulators ${id}`, REGULATOR_COLUMNS, summary.regulators),
    tableOf<string[]>(
      `Unmatched ${id}`,
      [
        {
          name: 'name',
          shown: 'text',
          meaning: 'A name among the known relationships that matches no trait of the analysis.',
          value: ([name]) => name,
        },
        {
          name: 'role',
          shown: 'text',
          meaning: 'Whether it is a regulator or a target there.',
          value: ([, role]) => role,
        },
      ],
      unmatched,
    ),
  ].filter(({ rows }) => rows.length > 0);
}

/** Those on this analysis, and on any trait or edge. */
function notesTable({ db, record }: OrientResult | MappingResult): SmallTable {
  return tableOf(
    'Notes',
    [
      {
        name: 'on',
        shown: 'text',
        meaning: 'The analysis, trait or edge.',
        value: ({ about }) => describeSubject(about),
      },
      { name: 'author', shown: 'text', meaning: 'Who signed the note.', value: ({ author }) => author },
      { name: 'written', shown: 'text', meaning: 'When it was last changed.', value: ({ written }) => written },
      { name: 'note', shown: 'text', meaning: 'Its text.', value: ({ text }) => text },
    ],
    listNotes(db).filter(({ about }) => 'traits' in about || about.analysis === record.id),
  );
}

export async function workbookParts(
  result: OrientResult | MappingResult,
  pairs: Int32Array,
  options: ExportOptions,
  job: Job,
): Promise<WorkbookParts> {
  const { id, kind: name, title, summary } = result.record;
  const kind = kindNamed(name);
  const oriented = result instanceof OrientResult ? await result.prepared() : undefined;
  const [manuscript, samples, logs, anchors] = await Promise.all([
    writeMethods(result),
    sampleFacts(result),
    result instanceof OrientResult
      ? evidenceOfAll(result, [...pairs.subarray(0, options.logs ?? DEFAULT_LOGS)], job)
      : [],
    oriented && result.pool.run('listAnchors', { ...oriented, project: result.db.name, id, pairs }),
  ]);
  const validations = listValidations(result.db, id);
  const forLogs =
    logs.length === pairs.length
      ? 'For every pair'
      : `For the first ${counted(logs.length, 'pair')}. Export fewer pairs, or ask for more logs, to see the others`;
  const verdicts: Cell[][] =
    result instanceof OrientResult
      ? [
          ['Logs', forLogs],
          [],
          ['Verdict', 'Pairs', 'By chance'],
          ...VERDICTS.map((verdict) => [
            verdict,
            result.summary.counts[verdict],
            result.summary.chance.trials > 0 ? Number(result.summary.chance.counts[verdict].toPrecision(2)) : null,
          ]),
        ]
      : [];
  const both = oriented && !options.filter ? ', in both directions' : '';
  return {
    rowSheet: kind.table?.sheet ?? 'Edges',
    summary: [
      ['Analysis', title],
      ['Result', kind.describe(result.settings, summary)[0]],
      [
        'In this workbook',
        `${formatCount(pairs.length)} ${name === 'scan' ? 'peaks' : 'pairs'}: ${chosenRows((await result.prepared()).traits, options)}${both}`,
      ],
      ...verdicts,
    ],
    logs,
    before: anchors ? [anchors] : [],
    validation: validations.flatMap(validationRows),
    after: [...validations.flatMap(validationTables), samples.table, ...(options.notes ? [notesTable(result)] : [])],
    settings: [
      ['Setting', 'As applied'],
      ...result.facts(),
      [],
      // A cell shows only so many lines, so the paragraph is cut between sentences.
      ...(manuscript.methods.match(/.{1,600}(\. |$)|.+/gs) ?? []).map((part, i) => [
        i === 0 ? 'Methods' : '',
        part.trim(),
      ]),
      ...manuscript.references.map((reference) => ['Reference', reference]),
    ],
  };
}
