import { DESIGN_DEFAULTS, DESIGNS, type Design } from '../../engine/words/simulation.ts';
import type { Simulation, SimulationRequest } from '../../preload/contract.ts';

type Form = Omit<SimulationRequest, 'samples' | 'design'> & { samples: string };

/** The simulation screen. It outlives the screen, so that going to a project and back loses nothing. */
class Simulating {
  design = $state<Design>('plan');
  forms = $state(
    Object.fromEntries(
      DESIGNS.map((design) => {
        const defaults = structuredClone(DESIGN_DEFAULTS[design]);
        return [design, { ...defaults, samples: defaults.samples!.join(', '), seed: 1 }];
      }),
    ) as Record<Design, Form>,
  );
  ownGenotypes = $state(false);
  running = $state(false);
  result = $state.raw<Simulation | null>(null);

  request(canLend: boolean): SimulationRequest {
    const { samples, cross, ...form } = $state.snapshot(this.forms[this.design]);
    return {
      ...form,
      design: this.design,
      samples: samples
        .split(/[\s,;]+/)
        .filter(Boolean)
        .map(Number),
      ...(this.ownGenotypes && canLend ? { ownGenotypes: true } : { cross }),
    };
  }
}

export const simulating = new Simulating();
