import type { DatabaseSync, SQLOutputValue } from 'node:sqlite';

interface Sample {
  values: number[];
  /** How many of the first values a window has moved past. */
  passed: number;
  /** The second argument of a percentile. */
  rank?: number;
}

const NUMBER = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

function quantile(values: number[], share: number, isDiscrete = false): number | undefined {
  const sorted = Float64Array.from(values).sort();
  if (isDiscrete) return sorted[Math.max(0, Math.ceil(share * sorted.length - 1e-9) - 1)];
  const at = share * (sorted.length - 1);
  const [low = 0, high = 0] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return low + (high - low) * (at % 1);
}

/** Two passes, since the sum of squares loses a small spread among large values. */
function variance(values: number[], correction: 0 | 1): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - correction);
}

/** `top` is the highest rank, for those that take one. */
const STATISTICS: Record<
  string,
  { top?: number; of: (values: number[], share: number) => number | undefined }
> = {
  median: { of: (values) => quantile(values, 0.5) },
  percentile: { top: 100, of: quantile },
  percentile_cont: { top: 1, of: quantile },
  percentile_disc: { top: 1, of: (values, share) => quantile(values, share, true) },
  stddev: { of: (values) => Math.sqrt(variance(values, 1)) },
  stddev_samp: { of: (values) => Math.sqrt(variance(values, 1)) },
  stddev_pop: { of: (values) => Math.sqrt(variance(values, 0)) },
  variance: { of: (values) => variance(values, 1) },
  var_samp: { of: (values) => variance(values, 1) },
  var_pop: { of: (values) => variance(values, 0) },
};

/** Faults go to the callbacks, because Node loses an error that is thrown while rows are iterated. */
export function addStatistics(
  database: DatabaseSync,
  { onStray, onFault }: Record<'onStray' | 'onFault', (text: string) => void>,
): void {
  for (const [name, { top, of }] of Object.entries(STATISTICS)) {
    const add = (sample: Sample, value: SQLOutputValue): Sample => {
      if (value === null) return sample;
      if (typeof value !== 'number' && !NUMBER.test(String(value))) onStray(String(value));
      sample.values.push(Number(value));
      return sample;
    };
    const remove = (sample: Sample, value: SQLOutputValue): Sample =>
      value === null ? sample : { ...sample, passed: sample.passed + 1 };
    // Node counts a function's parameters to learn how many arguments it takes.
    const ranked =
      (step: typeof add) =>
      (sample: Sample, value: SQLOutputValue, rank: SQLOutputValue): Sample =>
        Object.assign(step(sample, value), { rank: Number(rank ?? NaN) });
    const options = {
      useBigIntArguments: true,
      start: (): Sample => ({ values: [], passed: 0 }),
      step: top ? ranked(add) : add,
      inverse: top ? ranked(remove) : remove,
      result({ values, passed, rank = 0 }: Sample): number | null {
        if (top && !(rank >= 0 && rank <= top))
          onFault(`The second argument of ${name}() must be from 0 to ${top}.`);
        const result = values.length > passed ? of(values.slice(passed), rank / (top ?? 1)) : undefined;
        return result === undefined || Number.isNaN(result) ? null : result;
      },
    };
    // Node takes any value as the running state, though its types allow only SQL's.
    database.aggregate(name, options as unknown as Parameters<DatabaseSync['aggregate']>[1]);
  }
}
