// What is laid over a result's network: a validation's marks, and its traits' modules or chromosomes.
import type { Network } from '../../engine/figures/networkScene.ts';
import { STATUSES } from '../../engine/words/validation.ts';
import type { FigureLook, StatusFilter } from '../../preload/contract.ts';
import { listValidations, pairsWithStatus, readValidated } from '../project/validations.ts';
import type { StoredAnalysis } from './stored.ts';

/** The place among the four statuses of each of these pairs that is an arrow. */
export function statusesOf({ db }: StoredAnalysis, validation: number, pairs: number[]): Map<number, number> {
  const all: readonly string[] = Object.values(STATUSES).flat();
  return new Map(
    Array.from(readValidated(db, validation, pairs), ([pair, { status }]) => [pair, all.indexOf(status) % 4]),
  );
}

export async function withoutHidden(
  result: StoredAnalysis,
  pairs: Int32Array,
  filter: StatusFilter | undefined,
): Promise<Int32Array> {
  if (!filter || filter.hidden.length === 0) return pairs;
  const hidden = await result.keep('hidden', filter, () =>
    Promise.resolve(new Set(filter.hidden.flatMap((status) => pairsWithStatus(result.db, filter.validation, status)))),
  );
  return pairs.filter((pair) => !hidden.has(pair));
}

export async function dressed(
  result: StoredAnalysis,
  network: Network,
  { overlay, colourBy }: Partial<FigureLook>,
): Promise<Network> {
  const validation = overlay
    ? listValidations(result.db, result.record.id).find(({ id }) => id === overlay)
    : undefined;
  const statuses =
    validation &&
    statusesOf(
      result,
      validation.id,
      network.edges.map(({ pair }) => pair),
    );
  const facts = colourBy
    ? await result.pool.run('describeTraits', { ...result.dataNow(), names: network.nodes.map(({ name }) => name) })
    : [];
  const groups = facts.map(({ module, place }) =>
    colourBy === 'module' ? module : place && `chr ${place.chromosome}`,
  );
  return {
    ...network,
    overlay: validation && { title: validation.title, kind: validation.summary.kind },
    nodes: network.nodes.map((node, i) => ({ ...node, group: groups[i] ?? undefined })),
    edges: network.edges.map((edge) => ({ ...edge, status: statuses?.get(edge.pair) })),
  };
}
