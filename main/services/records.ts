// A project as a lab's record: its notes and history, tidying and comparing analyses, and copies to send.
import { stat } from 'node:fs/promises';
import { CHANGE_COLUMNS } from '../../engine/words/changes.ts';
import { tableOf } from '../../engine/words/tables.ts';
import { UserError } from '../../engine/words/userError.ts';
import type * as Contract from '../../preload/contract.ts';
import { checked } from '../checked.ts';
import { tableCsv } from '../export/csv.ts';
import { writeCsv } from '../export/csvFile.ts';
import { readAnalysis, renameAnalysis } from '../project/analyses.ts';
import { emptyBin, listDeleted, setDeleted } from '../project/bin.ts';
import { duplicateAnalysis } from '../project/duplicate.ts';
import { readHistory } from '../project/history.ts';
import { writeProjectFile } from '../project/newFile.ts';
import { addNote, editNote } from '../project/notes.ts';
import { isSameFile } from '../project/projectFile.ts';
import { contrastsOf } from '../records/contrasts.ts';
import { naming, writing } from '../requests.ts';
import type { Desk } from './desk.ts';

/** Of 16 KB each, between two chances for other calls to be answered. */
const PAGES_A_STEP = 1000;

export class RecordService implements Contract.RecordCalls {
  private readonly desk: Desk;

  constructor(desk: Desk) {
    this.desk = desk;
  }

  renameAnalysis(id: number, title: string): void {
    renameAnalysis(this.desk.writable, id, checked(naming, { title }).title);
  }

  duplicateAnalysis(id: number): number {
    return duplicateAnalysis(this.desk.writable, id);
  }

  delete(item: Contract.Deletable): void {
    setDeleted(this.desk.writable, item, true);
  }

  restore(item: Contract.Deletable): void {
    setDeleted(this.desk.writable, item, false);
  }

  emptyBin(): void {
    emptyBin(this.desk.writable);
  }

  history(): ReturnType<Contract.RecordCalls['history']> {
    return { entries: readHistory(this.desk.db), deleted: listDeleted(this.desk.db) };
  }

  async addNote(about: Contract.NoteSubject, given: string, by: string): Promise<number> {
    const { text, author } = checked(writing, { text: given, author: by });
    return addNote(this.desk.writable, await this.spelled(about), text, author);
  }

  /** A note's subject as the project spells it. One that the project lacks is refused. */
  async spelled(about: Contract.NoteSubject): Promise<Contract.NoteSubject> {
    const { db, pool, data } = this.desk;
    if ('analysis' in about) return { analysis: readAnalysis(db, about.analysis).id };
    const traits = await pool.run('findTraits', { ...data, names: about.traits });
    if (traits[0] === traits[1]) throw new UserError('An edge joins two different traits.');
    return { traits };
  }

  editNote(id: number, text: string): void {
    editNote(this.desk.writable, id, checked(writing, { text }).text);
  }

  async compare(query: Contract.ComparisonQuery, start = 0, count = Infinity): Promise<Contract.Comparison> {
    const { db, pool } = this.desk;
    const ids = [query.first, query.second];
    const records = ids.map((id) => readAnalysis(db, id));
    const scan = records.find(({ kind }) => kind === 'scan');
    if (scan) throw new UserError(`Analysis ${scan.id} is a scan, which has no arrows to compare.`);
    const changes = await this.desk
      .stored(query.second)
      .keep('changes', query, () =>
        pool.run('findChanges', { project: db.name, ids, withSuggestive: query.withSuggestive }),
      );
    return { ...changes, rows: changes.rows.slice(start, start + count), contrasts: contrastsOf(db, records) };
  }

  async exportComparison(query: Contract.ComparisonQuery, path: string): Promise<void> {
    const { rows } = await this.compare(query);
    await writeCsv(path, tableCsv(tableOf('', CHANGE_COLUMNS, rows)));
  }

  /** Returns the copy's size in bytes. It is read through the open file, so it can rescue one that was replaced. */
  async sendCopy(path: string, contents: Contract.CopyContents = {}, { replace = false } = {}): Promise<number> {
    const { jobs, pool, options, file } = this.desk;
    const { db } = file && file.replaced?.how !== 'changed' ? file : this.desk;
    if (isSameFile(path, db.name))
      throw new UserError({ file: path, message: 'This is the project itself.', remedy: 'Choose another name.' });
    for (const id of contents.analyses ?? []) readAnalysis(db, id);
    await jobs.run('Making a copy', (job) =>
      writeProjectFile(path, { ...options, replace }, async (temporary) => {
        await db.backup(temporary, {
          progress({ totalPages, remainingPages }) {
            job.signal.throwIfAborted();
            job.report('Copying', 1 - remainingPages / totalPages);
            return PAGES_A_STEP;
          },
        });
        if (!contents.asItIs)
          await pool.runLong('compactCopy', { ...contents, path: temporary }, job, 'Leaving out what is not needed');
      }),
    );
    return (await stat(path)).size;
  }
}
