// Browsing, validating and exporting finished analyses.
import type { Writable } from 'node:stream';
import type { Positions } from '../../engine/figures/networkScene.ts';
import type { LayoutRequest } from '../../engine/network/layout.ts';
import { UserError } from '../../engine/words/userError.ts';
import type * as Contract from '../../preload/contract.ts';
import { pairEvidence } from '../analyses/mapping/pairViews.ts';
import * as peaks from '../analyses/mapping/peakViews.ts';
import { MappingResult } from '../analyses/mapping/result.ts';
import * as edges from '../analyses/orient/edgeViews.ts';
import { resultInfo } from '../analyses/orient/info.ts';
import * as networks from '../analyses/orient/networkViews.ts';
import { OrientResult } from '../analyses/orient/result.ts';
import { statusesOf } from '../analyses/overlay.ts';
import { kindNamed } from '../analyses/registry.ts';
import { exportResult } from '../export/exportResult.ts';
import { writeManuscript } from '../export/manuscript.ts';
import { readAnalysis, writeView } from '../project/analyses.ts';
import { listKnownSets, listValidations } from '../project/validations.ts';
import { resolveValidation } from '../validation/request.ts';
import { validate } from '../validation/validate.ts';
import type { Desk } from './desk.ts';

export class ResultService implements Contract.ResultCalls {
  private readonly desk: Desk;

  constructor(desk: Desk) {
    this.desk = desk;
  }

  describeAnalysis(id: number): string[] {
    const record = readAnalysis(this.desk.db, id);
    const kind = kindNamed(record.kind);
    const { adjustedFor, notes } = record.summary as { adjustedFor: string[]; notes: string[] };
    return [
      ...kind.describe(kind.resolve(record.settings), record.summary),
      ...(adjustedFor.length > 0 ? [`Adjusted for ${adjustedFor.join(', ')}.`] : []),
      ...notes,
    ];
  }

  result(id: number): Contract.ResultInfo {
    const result = this.browse(id);
    const info = resultInfo(result);
    // In the order that they will be wanted: the first rows, an edge's evidence, other verdicts. A failure shows then.
    result.index(info.view.verdicts).catch(() => undefined);
    result
      .prepared()
      .then(() => result.index())
      .catch(() => undefined);
    return info;
  }

  network(id: number, query: Contract.NetworkQuery): Promise<Contract.Network> {
    return networks.network(this.browse(id), query);
  }

  pairPage(id: number, query: Contract.PairQuery): Promise<Contract.PairPage> {
    return this.browse(id).page(query);
  }

  selectPairs(id: number, filter: Contract.EdgeFilter, among?: string[]): Promise<number[]> {
    return networks.selectPairs(this.browse(id), filter, among);
  }

  structure(id: number, pairs: number[]): Promise<networks.Structure> {
    return networks.structure(this.browse(id), pairs);
  }

  async heatmap(id: number, of: number[] | Contract.EdgeFilter, most?: number): Promise<Contract.Heatmap> {
    const result = this.browse(id);
    return networks.heatmap(result, Array.isArray(of) ? of : await result.matching(of), most);
  }

  networkFit(id: number, pairs: number[], withAnchors: boolean): Promise<Contract.NetworkFit> {
    return networks.networkFit(this.browse(id), pairs, withAnchors);
  }

  findPair(id: number, traits: string[]): Promise<number> {
    const result = this.desk.stored(id);
    return result instanceof OrientResult ? edges.findPair(result, traits) : result.findPair(traits);
  }

  evidence(id: number, pair: number, edit?: Contract.AnchorEdit): Promise<Contract.EdgeEvidence> {
    return edges.evidence(this.browse(id), pair, edit);
  }

  lodCurves(id: number, pair: number): Promise<Contract.GenomeCurves> {
    return edges.lodCurves(this.browse(id), pair);
  }

  points(id: number, pair: number): Promise<Contract.NamedPoints> {
    return edges.points(this.browse(id), pair);
  }

  robustness(id: number, pair: number): Promise<Contract.NamedRobustness> {
    return edges.robustness(this.browse(id), pair);
  }

  stability(id: number, pair: number): Promise<Contract.NamedStability> {
    return edges.stability(this.browse(id), pair);
  }

  permutation(id: number, pair: number, shuffles: number): Promise<Contract.Permutation> {
    return this.desk.jobs.run('Permutation test', (job) => edges.permutation(this.browse(id), pair, shuffles, job));
  }

  compareMethods(id: number, pair: number): Promise<Contract.Agreement> {
    return edges.compareMethods(this.browse(id), pair);
  }

  mappingInfo(id: number): Promise<Contract.ScanInfo | Contract.CmstInfo> {
    return this.mapped(id).info();
  }

  scanCurve(id: number, trait: string): Promise<{ position: number; lod: number }[]> {
    return peaks.curve(this.mapped(id), trait);
  }

  mediation(id: number, trait: string, chr: string, pos: number): Promise<Contract.Mediator[]> {
    return peaks.mediation(this.mapped(id), trait, chr, pos);
  }

  locusEffect(id: number, trait: string, chr: string, pos: number): Promise<Contract.LocusEffect> {
    return peaks.effect(this.mapped(id), trait, chr, pos);
  }

  cmstPage(id: number, query: Contract.CmstQuery): Promise<Contract.CmstPage> {
    return this.mapped(id).pairs(query);
  }

  cmstEvidence(id: number, pair: number): Promise<Contract.CmstEvidence> {
    return pairEvidence(this.mapped(id), pair);
  }

  async validate(id: number, request: unknown): Promise<number> {
    this.desk.file?.checkWritable();
    const [result, settings] = [this.desk.stored(id), resolveValidation(request)];
    if (settings.in !== undefined) await this.desk.peek(settings.in, () => undefined);
    return this.desk.jobs.run('Validating', (job) => validate(result, settings, job));
  }

  validations(id: number): Contract.Validations {
    return {
      validations: listValidations(this.desk.db, this.desk.stored(id).record.id),
      knownSets: listKnownSets(this.desk.db),
    };
  }

  statuses(id: number, validation: number, pairs: number[]): [number, number][] {
    return [...statusesOf(this.desk.stored(id), validation, pairs)];
  }

  layOut(request: LayoutRequest): Promise<Positions> {
    return this.desk.pool.run('layOutNetwork', request);
  }

  manuscript(id: number): Promise<Contract.Manuscript> {
    return writeManuscript(this.desk.stored(id), {});
  }

  savePlace(where: Contract.Place): void {
    this.keepView(where);
  }

  saveView(id: number, view: Contract.ResultView | Contract.MappingView): void {
    this.keepView(view, id);
  }

  /** To a file, in the format that its name ends in; or as CSV to a stream. */
  exportAnalysis(id: number, to: string | Writable, options: Contract.ExportOptions = {}): Promise<string[]> {
    return this.desk.jobs.run('Exporting', async (job) => exportResult(this.desk.stored(id), options, job, to));
  }

  /** A project that can only be read can still be browsed. */
  private keepView(view: unknown, id?: number): void {
    if (!this.desk.file?.readOnly) writeView(this.desk.db, view, id);
  }

  private browse(id: number): OrientResult {
    const result = this.desk.stored(id);
    if (result instanceof OrientResult) return result;
    throw new UserError({ message: `Analysis ${id} is not an orienting.`, remedy: 'Choose one that is (--analysis).' });
  }

  private mapped(id: number): MappingResult {
    const result = this.desk.stored(id);
    if (result instanceof MappingResult) return result;
    throw new UserError(`Analysis ${id} is not a scan or a set of causal tests.`);
  }
}
