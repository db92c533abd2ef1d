import { existsSync } from 'node:fs';
import { withoutProjectEnding } from '../../engine/words/projectNames.ts';
import { writeAtomically } from '../writeAtomically.ts';
import { inTransaction, type Connection } from './connection.ts';
import { recordInHistory } from './history.ts';
import { applyFormats, formatOf, type Format } from './schema.ts';

function backupPath(project: string, format: number): string {
  for (let copy = 1; ; copy++) {
    const path = `${withoutProjectEnding(project)} (format ${format} backup${copy > 1 ? ` ${copy}` : ''}).lodestone`;
    if (!existsSync(path)) return path;
  }
}

/** Brings a project to the last of these formats, wholly or not at all, once a copy of it is safely on the disk. */
export async function upgrade(db: Connection, formats: Format[]): Promise<void> {
  const before = formatOf(db);
  await writeAtomically(backupPath(db.name, before), (temporary) => void db.prepare('VACUUM INTO ?').run(temporary));
  inTransaction(db, () => {
    applyFormats(db, formats);
    recordInHistory(db, `Upgraded the project from format ${before} to ${formats.length}, with a backup beside it.`);
  });
}
