// The part of the contract that concerns a project as a lab's record: notes, history, deleting, comparing and copies.
import type { Changes } from '../engine/words/changes.ts';
import type { NoteSubject } from '../engine/words/notes.ts';
import type { Problem } from '../engine/words/userError.ts';

export type { NoteSubject };

export interface Note {
  id: number;
  about: NoteSubject;
  text: string;
  /** As the writer chose to sign it, or blank. */
  author: string;
  written: string;
}

export interface HistoryEntry {
  time: string;
  action: string;
  programVersion: string;
}

export interface Deletable {
  of: 'analysis' | 'validation' | 'note';
  id: number;
}

export interface DeletedItem extends Deletable {
  title: string;
  deleted: string;
}

export interface ComparisonQuery {
  first: number;
  second: number;
  withSuggestive: boolean;
}

export interface Comparison extends Changes {
  /** What differs in how the two were run. */
  contrasts: [label: string, first: string, second: string][];
}

/** After the last two, the version that was open can still be read. One that was changed in place is gone. */
export type Replacement = Problem & { how: 'changed' | 'replaced' | 'moved' };

export interface CopyContents {
  /** Leaves nothing out, not even the bin: for a copy to go on working in. */
  asItIs?: boolean;
  /** Without a list, all of them. */
  analyses?: number[];
  /** Leaves out the notes and the history. */
  withoutNotes?: boolean;
}

export interface RecordCalls {
  renameAnalysis(id: number, title: string): void;
  duplicateAnalysis(id: number): number;
  delete(item: Deletable): void;
  restore(item: Deletable): void;
  emptyBin(): void;
  history(): { entries: HistoryEntry[]; deleted: DeletedItem[] };
  addNote(about: NoteSubject, text: string, author: string): Promise<number>;
  editNote(id: number, text: string): void;
  /** `rows` holds those from `start`. */
  compare(query: ComparisonQuery, start: number, count: number): Promise<Comparison>;
}
