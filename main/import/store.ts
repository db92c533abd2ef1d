import { isDeepStrictEqual } from 'node:util';
import type { StudyOverview } from '../../engine/study/overview.ts';
import { CROSS_WORDS } from '../../engine/words/glossary.ts';
import { listed } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import { createProjectFile, inTransaction, using, type Connection } from '../project/connection.ts';
import {
  addTable,
  dataStamp,
  readDeclared,
  readExclusions,
  writeDataFacts,
  type ProjectData,
} from '../project/data.ts';
import { recordInHistory } from '../project/history.ts';
import { writeProjectFile, type Creating } from '../project/newFile.ts';

/** Tables to add, and what then holds of the whole study. Its stamp is that of the data it was worked out from. */
export type DataChange = ProjectData & { overview: StudyOverview };

const MOST_NAMED = 20;

function describeChange(db: Connection, { tables, declared, excluded, overview }: DataChange): string[] {
  const [before, wasDeclared] = [readExclusions(db), readDeclared(db)];
  const modules = tables.flatMap((table) => (table.kind === 'traits' && table.members ? table.names : []));
  const files = modules.length > 0 ? [] : [...new Set(tables.map(({ file }) => file))];
  const replacing = tables.some((table) => 'replaces' in table && table.replaces);
  const added = excluded.filter((now) => !before.some((then) => isDeepStrictEqual(then, now)));
  const back = before.map(({ sample }) => sample).filter((id) => !excluded.some(({ sample }) => sample === id));
  return [
    files.length > 0 && `Imported ${listed(files, MOST_NAMED)}${replacing ? ', replacing earlier values' : ''}.`,
    modules.length > 0 && `Built the modules ${listed(modules)}.`,
    declared.cross !== wasDeclared.cross && `Set the cross type: ${CROSS_WORDS[overview.cross]}.`,
    declared.xChromosome !== wasDeclared.xChromosome && `Set which chromosome is X: ${declared.xChromosome}.`,
    ...[...Map.groupBy(added, ({ reason }) => reason)].map(
      ([reason, own]) =>
        `Excluded ${listed(
          own.map(({ sample }) => sample),
          MOST_NAMED,
        )}: ${reason}`,
    ),
    back.length > 0 && `Brought back ${listed(back, MOST_NAMED)}.`,
  ].filter((line) => line !== false);
}

export function storeChange(db: Connection, change: DataChange): void {
  inTransaction(db, () => {
    if (dataStamp(db) !== change.stamp) {
      throw new UserError({
        message: 'Other data were added to the project meanwhile, or samples excluded, so nothing was stored.',
        remedy: 'Try again.',
      });
    }
    for (const action of describeChange(db, change)) recordInHistory(db, action);
    for (const table of change.tables) addTable(db, table);
    writeDataFacts(db, change);
  });
}

export function createProject(path: string, change: DataChange, creating: Creating): Promise<void> {
  return writeProjectFile(path, creating, (temporary) =>
    using(createProjectFile(temporary), (db) => storeChange(db, change)),
  );
}
