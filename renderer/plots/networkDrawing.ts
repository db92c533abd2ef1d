// The Cytoscape picture of a network.
import cytoscape, { type Core, type ElementDefinition } from 'cytoscape';
import { STATUS_SIGNS } from '../../engine/figures/badges.ts';
import { edgeSides } from '../../engine/figures/edgeEnds.ts';
import type { Positions, Scene } from '../../engine/figures/networkScene.ts';
import { stylesheet } from './networkStyle.ts';

const PADDING = 22;
const LARGEST_FIT = 1.15;

export interface NetworkEvents {
  selectPair(pair: number): void;
  selectTrait(trait: number | null): void;
  expand(trait: number): void;
}

function classesOf(named: Record<string, unknown>): string[] {
  return Object.keys(named).filter((name) => named[name]);
}

function elementsOf({ nodes, edges }: Scene, positions: Positions): ElementDefinition[] {
  const sides = edgeSides({ nodes, edges }, positions);
  return [
    ...nodes.map(({ id, label, width, height, isAnchor, faded, fill }) => ({
      data: { id, label, width, height, fill },
      classes: classesOf({ anchor: isAnchor, trait: !isAnchor, faded, fill }),
    })),
    ...edges.map(({ id, source, target, kind, colour, status = 3, dashed, lowers, onCycle, hidden }, i) => ({
      data: { id, source, target, colour, sign: STATUS_SIGNS[status] + (onCycle ? '↻' : '') + (lowers ? '−' : '') },
      classes: [kind, `status${status}`, sides[i] ?? 'centred', ...classesOf({ dashed, cycle: onCycle, hidden })],
    })),
  ];
}

export class NetworkDrawing {
  private readonly cy: Core;

  constructor(container: HTMLElement, events: NetworkEvents, dragged: (positions: Positions) => void) {
    const cy = cytoscape({ container, minZoom: 0.05, maxZoom: 3, autounselectify: true, boxSelectionEnabled: false });
    this.cy = cy;
    const numberOf = ({ target }: cytoscape.EventObject): number =>
      Number((target as cytoscape.SingularData).id().slice(1));
    cy.on('tap', 'edge', (event) => events.selectPair(numberOf(event)));
    cy.on('tap', 'node.trait', (event) => events.selectTrait(numberOf(event)));
    cy.on('dbltap', 'node.trait', (event) => events.expand(numberOf(event)));
    cy.on('tap', ({ target }) => target === cy && events.selectTrait(null));
    cy.on('dragfree', () => {
      const positions = cy
        .nodes()
        .map((node) => [node.id(), { x: Math.round(node.position().x), y: Math.round(node.position().y) }]);
      dragged(Object.fromEntries(positions) as Positions);
    });
    cy.on(
      'mouseover mouseout',
      'node, edge',
      ({ type }) => (container.style.cursor = type === 'mouseover' ? 'pointer' : ''),
    );
    // This event is delayed, so it can come after the picture is gone.
    cy.on('resize', () => cy.destroyed() || this.fit());
  }

  get frame(): { width: number; height: number } {
    return { width: this.cy.width() || 1, height: this.cy.height() || 1 };
  }

  /** Brings the picture up to date. The user's pan and zoom survive a drag and its undo, which move one node. */
  draw(scene: Scene, positions: Positions): void {
    const { cy } = this;
    const elements = elementsOf(scene, positions);
    const ids = new Set(elements.map(({ data }) => data.id));
    const before = new Map(cy.nodes().map((node) => [node.id(), { ...node.position() }] as const));
    const moved = scene.nodes.filter(
      ({ id }) =>
        !(Math.hypot(positions[id].x - (before.get(id)?.x ?? NaN), positions[id].y - (before.get(id)?.y ?? NaN)) < 1),
    );
    cy.batch(() => {
      cy.elements()
        .filter((element) => !ids.has(element.id()))
        .remove();
      for (const element of elements) {
        const drawn = cy.getElementById(element.data.id!);
        if (drawn.empty()) cy.add(element);
        else drawn.data(element.data).classes(element.classes!);
      }
      cy.nodes().positions((node) => positions[node.id()]);
    });
    if (moved.length > 1 || before.size !== scene.nodes.length) this.fit();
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

  private fit(): void {
    this.cy.fit(this.cy.nodes(), PADDING);
    if (this.cy.zoom() > LARGEST_FIT) this.cy.zoom(LARGEST_FIT).center(this.cy.nodes());
  }
}
