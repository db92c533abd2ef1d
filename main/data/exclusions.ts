import { compareText } from '../../engine/numerics/lists.ts';
import { NameIndex } from '../../engine/study/names.ts';
import { describeTables } from '../../engine/study/overview.ts';
import { nameKey } from '../../engine/study/tables.ts';
import type { ExclusionChange } from '../../preload/contract.ts';
import { readProject } from '../project/connection.ts';
import { readAllData } from '../project/data.ts';
import type { DataChange } from '../import/store.ts';

export function stageExclusions({ project, changes }: { project: string; changes: ExclusionChange[] }): DataChange {
  const data = readProject(project, readAllData);
  const ids = data.tables.flatMap((table) => ('samples' in table ? table.samples : []));
  const samples = [...new Map(ids.toReversed().map((id) => [nameKey(id), id])).values()];
  const reasons = new Map(data.excluded.map(({ sample, reason }) => [sample, reason]));
  new NameIndex(samples)
    .findAll(
      changes.map(({ sample }) => sample),
      'sample',
    )
    .forEach((sample, i) => {
      const { reason } = changes[i];
      if (reason === null) reasons.delete(samples[sample]);
      else reasons.set(samples[sample], reason);
    });
  const excluded = [...reasons]
    .map(([sample, reason]) => ({ sample, reason }))
    .sort((a, b) => compareText(a.sample, b.sample));
  return { ...data, tables: [], excluded, overview: describeTables(data.tables, data.declared, excluded).overview };
}
