// People's notes. Those on traits and edges go by name, so that they show in every analysis and outlive a rerun.
import type { Note, NoteSubject } from '../../preload/contract.ts';
import { UserError } from '../../engine/words/userError.ts';
import { describeSubject } from '../../engine/words/notes.ts';
import { inTransaction, type Connection } from './connection.ts';
import { recordInHistory } from './history.ts';

type Row = Omit<Note, 'about'> & { analysis: number | null; trait: string | null; other: string | null };

function subjectOf({ analysis, trait, other }: Row): NoteSubject {
  return analysis === null ? { traits: other === null ? [trait!] : [trait!, other] } : { analysis };
}

/** Oldest first. The notes on a deleted analysis are left out. */
export function listNotes(db: Connection): Note[] {
  const select = `SELECT id, analysis, trait, other_trait AS other, text, author, written FROM notes
    WHERE deleted IS NULL AND (analysis IS NULL OR analysis IN (SELECT id FROM analyses WHERE deleted IS NULL)) ORDER BY id`;
  return db
    .prepare<[], Row>(select)
    .all()
    .map((row) => ({ id: row.id, about: subjectOf(row), text: row.text, author: row.author, written: row.written }));
}

export function addNote(db: Connection, about: NoteSubject, text: string, author: string): number {
  const [analysis, trait = null, other = null] = 'traits' in about ? [null, ...about.traits] : [about.analysis];
  const insert = 'INSERT INTO notes (analysis, trait, other_trait, text, author, written) VALUES (?, ?, ?, ?, ?, ?)';
  return inTransaction(db, () => {
    const note = Number(
      db.prepare(insert).run(analysis, trait, other, text, author, new Date().toISOString()).lastInsertRowid,
    );
    recordInHistory(db, `Added a note on ${describeSubject(about)}.`, { note });
    return note;
  });
}

export function editNote(db: Connection, id: number, text: string): void {
  const note = listNotes(db).find((other) => other.id === id);
  if (!note) throw new UserError(`The project has no note ${id}.`);
  inTransaction(db, () => {
    db.prepare('UPDATE notes SET text = ?, written = ? WHERE id = ?').run(text, new Date().toISOString(), id);
    recordInHistory(db, `Changed a note on ${describeSubject(note.about)}.`, { note: id });
  });
}
