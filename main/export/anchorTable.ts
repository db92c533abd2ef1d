import { locality } from '../../engine/qtl/local.ts';
import { MANUAL, SIGNIFICANT, STAND_IN } from '../../engine/words/anchorFlags.ts';
import { GLOSSARY } from '../../engine/words/glossary.ts';
import { tableOf, type SmallTable, type TableColumn } from '../../engine/words/tables.ts';
import type { PreparedAnalysis } from '../analyses/orient/tasks.ts';
import { inWorkspace } from '../jobs/workspaces.ts';
import { readProject } from '../project/connection.ts';
import { countAnchorSets, readAnchorSets } from '../project/pairs.ts';

interface Use {
  trait: number;
  marker: number;
  flags: number;
  pairs: number;
}

export interface AnchorRequest extends Pick<PreparedAnalysis, 'traits' | 'markers' | 'genes'> {
  project: string;
  id: number;
  pairs: Int32Array;
  analysis: PreparedAnalysis['analysis'];
}

/** Each marker that anchors each trait in these pairs. */
export function listAnchors({ project, id, pairs, traits, markers, genes, analysis }: AnchorRequest): SmallTable {
  const numbers = new Map(markers.map(({ name }, marker) => [name, marker]));
  const uses = new Map<number, Use>();
  readProject(project, (db) => {
    const counts = countAnchorSets(db, id, pairs);
    const sets = readAnchorSets(
      db,
      id,
      counts.map(([, set]) => set),
    );
    for (const [trait, set, count] of counts) {
      sets.get(set)!.markers.forEach((name, i) => {
        const [marker, flags] = [numbers.get(name)!, sets.get(set)!.flags[i]];
        const key = (trait * markers.length + marker) * 8 + flags;
        uses.set(key, { trait, marker, flags, pairs: count + (uses.get(key)?.pairs ?? 0) });
      });
    }
  });
  return inWorkspace(analysis.memory, (workspace) => {
    const columns: TableColumn<Use>[] = [
      { name: 'trait', shown: 'text', value: ({ trait }) => traits[trait], meaning: 'The anchored trait.' },
      { name: 'marker', shown: 'text', value: ({ marker }) => markers[marker].name, meaning: GLOSSARY.anchor },
      {
        name: 'chr',
        shown: 'text',
        value: ({ marker }) => markers[marker].place?.chromosome ?? null,
        meaning: "The marker's chromosome.",
      },
      ...(['cM', 'Mb'] as const).map((unit): TableColumn<Use> => ({
        name: unit,
        shown: 'decimal',
        value: ({ marker }) => markers[marker].place?.[unit] ?? null,
        meaning: 'Its position.',
      })),
      {
        name: 'standing',
        shown: 'text',
        value: ({ flags }) =>
          (flags & MANUAL ? 'manual, ' : '') +
          (flags & SIGNIFICANT ? 'significant' : flags & STAND_IN ? 'stand-in' : 'weak'),
        meaning:
          'Whether it is genome-wide significant, and whether it was chosen by hand. A stand-in only lets the other trait be scored.',
      },
      {
        name: 'locality',
        shown: 'text',
        value: ({ trait, marker }) =>
          locality(workspace, analysis.orienting.cohort, markers, marker, genes[trait].place),
        meaning: "Whether it is at the trait's own gene.",
      },
      {
        name: 'pairs',
        shown: 'count',
        value: (use) => use.pairs,
        meaning: 'In how many of the exported pairs it anchors the trait.',
      },
    ];
    return tableOf(
      'Anchors',
      columns,
      [...uses.values()].sort((a, b) => a.trait - b.trait || b.pairs - a.pairs || a.marker - b.marker),
    );
  });
}
