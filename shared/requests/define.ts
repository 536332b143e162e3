import { z } from 'zod';

export interface Request<Input extends z.ZodType, Result> {
  input: Input;
  /** Never set: it only carries the result's type. */
  result?: Result;
}

export function returns<Result>() {
  return <Shape extends z.ZodRawShape>(shape: Shape): Request<z.ZodObject<Shape>, Result> => ({
    input: z.object(shape),
  });
}

// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- an action's handler returns nothing
export const action = returns<void>();

export const id = z.string().max(200);
export const chatId = z.uuid();
