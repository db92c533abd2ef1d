// The Cytoscape picture of a network. Element ids are generated, so that no trait's name can break a selector.
import cytoscape, { type Core, type ElementDefinition, type LayoutOptions, type NodeSingular } from 'cytoscape';
import dagre from 'cytoscape-dagre';
import { formatCount } from '../../engine/words/numbers.ts';
import { isArrow } from '../../engine/words/verdicts.ts';
import type { Network, ResultView } from '../../preload/contract.ts';
import { FONT, FONT_SIZE, stylesheet } from './networkStyle.ts';
import { rampColour, scalePosition, scaleTop } from './scoreColours.ts';

cytoscape.use(dagre);

const LONGEST_LABEL = 20;
const PADDING = 22;
const ANCHOR_RISE = 42;
const LARGEST_FIT = 1.15;

export interface NetworkEvents {
  selectPair(pair: number): void;
  selectTrait(trait: number | null): void;
  expand(trait: number): void;
  moved(positions: ResultView['positions']): void;
}

export class NetworkDrawing {
  private readonly cy: Core;
  private readonly events: NetworkEvents;
  private readonly ruler = document.createElement('canvas').getContext('2d')!;

  constructor(container: HTMLElement, events: NetworkEvents) {
    this.events = events;
    this.ruler.font = `${FONT_SIZE}px "${FONT}"`;
    const cy = cytoscape({
      container,
      style: stylesheet(),
      minZoom: 0.1,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.cy = cy;
    const numberOf = ({ target }: cytoscape.EventObject): number =>
      Number((target as cytoscape.SingularData).id().slice(1));
    cy.on('tap', 'edge', (event) => events.selectPair(numberOf(event)));
    cy.on('tap', 'node.trait', (event) => events.selectTrait(numberOf(event)));
    cy.on('dbltap', 'node.trait', (event) => events.expand(numberOf(event)));
    cy.on('tap', ({ target }) => target === cy && events.selectTrait(null));
    cy.on('dragfree', () => this.reportPositions());
    cy.on(
      'mouseover mouseout',
      'node, edge',
      ({ type }) => (container.style.cursor = type === 'mouseover' ? 'pointer' : ''),
    );
    cy.on('resize', () => this.fit());
  }

  /** Brings the picture up to date. It is laid out afresh only if some trait has no position yet. */
  draw(network: Network, names: string[], positions: ResultView['positions']): void {
    const { cy } = this;
    const elements = this.elementsOf(network, names);
    const ids = new Set(elements.map(({ data }) => data.id));
    const nodesBefore = cy.nodes().length;
    cy.batch(() => {
      cy.elements()
        .filter((element) => !ids.has(element.id()))
        .remove();
      for (const element of elements) {
        const drawn = cy.getElementById(element.data.id!);
        if (drawn.empty()) cy.add(element);
        else drawn.data(element.data).classes(element.classes!);
      }
    });
    if (
      cy
        .nodes()
        .toArray()
        .every((node) => node.id() in positions)
    ) {
      cy.nodes().positions((node) => positions[node.id()]);
      if (cy.nodes().length !== nodesBefore) this.fit();
    } else {
      this.arrange();
    }
  }

  choose(pair: number | null, trait: number | null): void {
    this.cy.elements().removeClass('chosen');
    this.cy
      .getElementById(`e${pair}`)
      .union(this.cy.getElementById(`t${trait}`))
      .addClass('chosen');
  }

  retheme(): void {
    this.cy.style(stylesheet());
  }

  destroy(): void {
    this.cy.destroy();
  }

  private elementsOf({ nodes, edges, anchors, highestOca }: Network, names: string[]): ElementDefinition[] {
    const joined = new Set(edges.flatMap(({ source, target, visible }) => (visible ? [source, target] : [])));
    return [
      ...nodes.map(({ trait, hiddenEdges }) => {
        const name =
          names[trait].length > LONGEST_LABEL ? `${names[trait].slice(0, LONGEST_LABEL - 1)}…` : names[trait];
        const label = hiddenEdges > 0 ? `${name}  +${formatCount(hiddenEdges)}` : name;
        const faded = edges.length > 0 && !joined.has(trait);
        return {
          data: { id: `t${trait}`, label, width: this.ruler.measureText(label).width + 26 },
          classes: faded ? 'trait faded' : 'trait',
        };
      }),
      ...edges.map(({ pair, source, target, verdict, oca, r, visible, onCycle }) => ({
        data: {
          id: `e${pair}`,
          source: `t${source}`,
          target: `t${target}`,
          sign: (onCycle ? '↻' : '') + (isArrow(verdict) && r < 0 ? '−' : ''),
          colour: rampColour(scalePosition(oca, scaleTop(highestOca))),
        },
        classes: [verdict, isArrow(verdict) && 'arrow', onCycle && 'cycle', !visible && 'hidden']
          .filter(Boolean)
          .join(' '),
      })),
      ...[...new Map(anchors.map(({ marker, name }) => [marker, name]))].map(([marker, label]) => ({
        data: { id: `m${marker}`, label, width: 0.86 * this.ruler.measureText(label).width + 10 },
        classes: 'anchor',
      })),
      ...anchors.map(({ marker, trait }) => ({
        data: { id: `a${marker}-${trait}`, source: `m${marker}`, target: `t${trait}`, sign: '' },
        classes: 'anchor',
      })),
    ];
  }

  /** Layers run down the page or across it, whichever lets the names be larger. Anchors sit in a row above their trait. */
  private arrange(): void {
    const { cy } = this;
    const traits = cy.nodes('.trait');
    const anchorsOf = (trait: NodeSingular): NodeSingular[] => trait.incomers('node.anchor').nodes().toArray();
    const rowWidth = (nodes: NodeSingular[]): number => nodes.reduce((sum, node) => sum + node.width() + 4, 0);
    const anchored = traits.toArray().filter((trait) => anchorsOf(trait).length > 0);
    for (const trait of anchored)
      trait.style({ width: Math.max(trait.width(), rowWidth(anchorsOf(trait))), height: trait.height() + ANCHOR_RISE });

    const zoomOf = (rankDir: 'TB' | 'LR'): number => {
      const gaps = rankDir === 'TB' ? { nodeSep: 14, rankSep: 52 } : { nodeSep: 10, rankSep: 54 };
      traits
        .union(traits.edgesWith(traits))
        .layout({ name: 'dagre', rankDir, ...gaps, edgeSep: 8, fit: false } as LayoutOptions)
        .run();
      const { w, h } = traits.boundingBox();
      return Math.min(1, cy.width() / w, cy.height() / h);
    };
    // Arrows that came from above would run through the anchors.
    if (anchored.length > 0 || zoomOf('LR') > zoomOf('TB')) zoomOf('LR');

    for (const trait of anchored) {
      trait.removeStyle().shift('y', ANCHOR_RISE / 2);
      const { x, y } = trait.position();
      const row = anchorsOf(trait);
      row.forEach(
        (anchor, i) =>
          void anchor.position({
            x: x - rowWidth(row) / 2 + rowWidth(row.slice(0, i)) + rowWidth([anchor]) / 2,
            y: y - ANCHOR_RISE,
          }),
      );
    }
    this.fit();
    this.reportPositions();
  }

  private fit(): void {
    this.cy.fit(this.cy.nodes(), PADDING);
    if (this.cy.zoom() > LARGEST_FIT) this.cy.zoom(LARGEST_FIT).center(this.cy.nodes());
  }

  private reportPositions(): void {
    const positions = this.cy
      .nodes()
      .map((node) => [node.id(), { x: Math.round(node.position().x), y: Math.round(node.position().y) }]);
    this.events.moved(Object.fromEntries(positions) as ResultView['positions']);
  }
}
