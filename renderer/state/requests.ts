import { useEffect, useRef, useState } from 'react';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import type { Input, RequestName, Result } from '#shared/contract';
import type { Failure } from '#shared/base/failure';
import { request } from './bridge';

export interface Fetched<Value> {
  /** The latest answer, which is kept while the next one loads. */
  value?: Value;
  failure?: Failure;
  loading: boolean;
}

/** Asks main whenever the input or `revision` changes. An answer that has been overtaken is dropped. */
export function useRequest<Name extends RequestName>(
  name: Name,
  input: Input<Name> | undefined,
  revision?: unknown,
): Fetched<Result<Name>> {
  const key = input && stringifyJson(input);
  const [answer, setAnswer] = useState<{ key?: string; value?: Result<Name>; failure?: Failure }>({});
  useEffect(() => {
    if (key === undefined) return;
    let current = true;
    void request(name, parseJson(key) as Input<Name>).then((response) => {
      if (current)
        setAnswer(response.ok ? { key, value: response.value } : { key, failure: response.failure });
    });
    return () => void (current = false);
  }, [name, key, revision]);
  return key === undefined
    ? { loading: false }
    : { value: answer.value, failure: answer.failure, loading: answer.key !== key };
}

export interface Submission<Name extends RequestName> {
  submit: (input: Input<Name>, onDone?: (value: Result<Name>) => void) => void;
  busy: boolean;
  failure?: Failure;
}

/** For a form that shows its own progress and failure. */
export function useSubmit<Name extends RequestName>(name: Name): Submission<Name> {
  const [state, setState] = useState<{ busy: boolean; failure?: Failure }>({ busy: false });
  // A double click's second half can come before `busy` has disabled the button.
  const underWay = useRef<string>(undefined);
  const submit: Submission<Name>['submit'] = (input, onDone) => {
    const key = stringifyJson(input);
    if (underWay.current === key) return;
    underWay.current = key;
    setState({ busy: true });
    void request(name, input).then((response) => {
      if (underWay.current === key) underWay.current = undefined;
      setState({ busy: false, failure: response.ok ? undefined : response.failure });
      if (response.ok) onDone?.(response.value);
    });
  };
  return { ...state, submit };
}
