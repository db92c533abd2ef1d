import type { Anchor } from '../../../engine/neo/anchors.ts';
import { FIELD, PAIR_FIELDS, type OrientedPairs } from '../../../engine/neo/orientPairs.ts';
import { inTransaction, type Connection } from '../../project/connection.ts';
import { PairWriter, type StoredAnchorSet } from '../../project/pairs.ts';
import type { PreparedAnalysis } from './tasks.ts';

const ROWS_A_COMMIT = 50_000;

/** Collects workers' rows, gives their anchor sets project-wide numbers, and commits them in batches. */
export class ResultStore {
  private readonly db: Connection;
  private readonly begin: () => number;
  private writer?: PairWriter;
  private readonly prepared: PreparedAnalysis;
  private readonly setNumbers = new Map<string, number>();
  private newSets: StoredAnchorSet[] = [];
  private waiting: Float64Array[] = [];
  count = 0;

  constructor(db: Connection, begin: () => number, prepared: PreparedAnalysis) {
    this.db = db;
    this.prepared = prepared;
    this.begin = begin;
  }

  add({ rows, anchorSets }: OrientedPairs): void {
    const numbers = anchorSets.map((anchors) => this.numberOf(anchors));
    for (let at = 0; at < rows.length; at += PAIR_FIELDS.length) {
      rows[at + FIELD.source_anchors] = numbers[rows[at + FIELD.source_anchors]];
      rows[at + FIELD.target_anchors] = numbers[rows[at + FIELD.target_anchors]];
    }
    this.waiting.push(rows);
    this.count += rows.length / PAIR_FIELDS.length;
    if (this.count - (this.writer?.count ?? 0) >= ROWS_A_COMMIT) this.commit();
  }

  commit(): void {
    const isFirst = !this.writer;
    const writer = (this.writer ??= new PairWriter(this.db, this.begin()));
    inTransaction(this.db, () => {
      if (isFirst) writer.addTraits(this.prepared.traits);
      writer.addAnchorSets(this.setNumbers.size - this.newSets.length, this.newSets);
      for (const rows of this.waiting) writer.addRows(rows);
    });
    this.newSets = [];
    this.waiting = [];
  }

  private numberOf(anchors: Anchor[]): number {
    const key = anchors.map(({ marker, flags }) => marker * 8 + flags).join();
    if (!this.setNumbers.has(key)) {
      this.setNumbers.set(key, this.setNumbers.size);
      this.newSets.push({
        markers: anchors.map(({ marker }) => this.prepared.markers[marker].name),
        flags: anchors.map(({ flags }) => flags),
      });
    }
    return this.setNumbers.get(key)!;
  }
}
