import { AnchorSetTree } from '../../../engine/neo/anchorSetTree.ts';
import { FIELD, PAIR_FIELDS, type OrientedPairs } from '../../../engine/neo/orientPairs.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { inTransaction, type Connection } from '../../project/connection.ts';
import { PairWriter, type StoredAnchorSet } from '../../project/pairs.ts';
import type { PreparedAnalysis } from './tasks.ts';

const ROWS_A_COMMIT = 30_000;

/** Collects workers' rows, gives their anchor sets project-wide numbers, and commits them in batches. */
export class ResultStore {
  private readonly db: Connection;
  private readonly begin: () => number;
  private writer?: PairWriter;
  private readonly prepared: PreparedAnalysis;
  private readonly tree = new AnchorSetTree();
  private storedSets = 0;
  private waiting: Float64Array[] = [];
  count = 0;

  constructor(db: Connection, begin: () => number, prepared: PreparedAnalysis) {
    this.db = db;
    this.prepared = prepared;
    this.begin = begin;
  }

  add({ rows, anchorSets }: OrientedPairs): void {
    const numbers = this.tree.graft(anchorSets);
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
      writer.addAnchorSets(
        this.storedSets,
        range(this.storedSets, this.tree.count).map((set) => this.storedSet(set)),
      );
      for (const rows of this.waiting) writer.addRows(rows);
    });
    this.storedSets = this.tree.count;
    this.waiting = [];
  }

  private storedSet(set: number): StoredAnchorSet {
    const anchors = this.tree.anchorsOf(set);
    return {
      markers: anchors.map(({ marker }) => this.prepared.markers[marker].name),
      flags: anchors.map(({ flags }) => flags),
    };
  }
}
