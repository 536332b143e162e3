import fc from 'fast-check';
import { gate, use } from '../model/double.ts';
import { expect } from './app.ts';
import { tool } from './servers.ts';

const SEED = 2026;
const MOMENTS = ['streaming', 'in a dialog', 'in a call', 'writing'];

/** Kills the app `times` times, at each kind of moment in turn, and checks what it kept. */
export async function killRepeatedly(trefoil, times) {
  const { model } = trefoil;
  const server = trefoil.scripted({
    tools: [
      tool('guarded'),
      tool('slow', { does: { hang: true } }),
      tool('quick', { does: { bytes: 30_000 } }),
    ],
  });
  await trefoil.launch({
    servers: { s: server.config },
    settings: { permissions: { allow: ['mcp__s__slow', 'mcp__s__quick'] } },
  });
  const lastCard = (name) => trefoil.card(name).last();

  /** Each brings the app to its moment, and gives the check for after the restart. */
  const reach = {
    async streaming(point, depth) {
      const words = `Partial ${point}${' and on'.repeat(depth)}`;
      model.script({ text: [words, gate()] });
      await trefoil.send(`Message ${point}.`);
      await expect.poll(() => trefoil.filesHolding(words)).not.toEqual([]);
      return () => expect(trefoil.transcript).toContainText(words);
    },
    async 'in a dialog'(point) {
      model.script(use('mcp__s__guarded', { point }));
      await trefoil.send(`Message ${point}.`);
      await expect(trefoil.dialog).toBeVisible();
      return () => expect(lastCard('guarded')).toContainText(`${point}Never ran`);
    },
    async 'in a call'(point) {
      model.script(use('mcp__s__slow', { point }));
      await trefoil.send(`Message ${point}.`);
      await expect.poll(() => server.received('tools/call').at(-1)?.arguments).toEqual({ point });
      return () => expect(lastCard('slow')).toContainText(/Outcome unknown/);
    },
    // The kill races a tool loop that is writing as fast as it can.
    async writing(point, depth) {
      const deepEnough = gate();
      model.script(
        ...Array.from({ length: 45 }, (_, round) => () => {
          if (round === depth) deepEnough.open();
          return {
            calls: [0, 1, 2].map((call) => ({ name: 'mcp__s__quick', input: { point, round, call } })),
          };
        }),
      );
      await trefoil.send(`Message ${point}.`);
      await deepEnough;
      await expect
        .poll(() => server.received('tools/call').at(-1).arguments.round, { intervals: [1] })
        .toBeGreaterThanOrEqual(depth);
      return () => expect(trefoil.transcript).not.toContainText(/Running|Queued/);
    },
  };

  const depths = fc.sample(fc.integer({ min: 0, max: 6 }), { seed: SEED, numRuns: times });
  for (const [point, depth] of depths.entries()) {
    const check = await reach[MOMENTS[point % MOMENTS.length]](point, depth);
    await trefoil.kill();
    await trefoil.launch();
    await check();
  }

  await trefoil.turn('Still there?');
  for (const point of depths.keys())
    expect(JSON.stringify(model.last.messages)).toContain(`Message ${point}.`);
  const calls = server.received('tools/call').map((call) => JSON.stringify(call.arguments));
  expect([new Set(calls).size, server.calls().includes('guarded')]).toEqual([calls.length, false]);
}
