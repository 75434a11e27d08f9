import { useMutation, useQuery, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { allNamed } from '#client';
import type { Machine, Session, User } from '#protocol';
import { api, queries } from './client.js';
import { learn } from './sessions.js';

/** Half the time between a worker's reports. */
const MACHINES_MS = 5000;

export const Me = createContext<User>(undefined!);

export function useMe(): User {
  return useContext(Me);
}

export function useMachines(): UseQueryResult<Machine[]> {
  return useQuery({
    queryKey: ['machines'],
    queryFn: () => allNamed((page) => api.machines(page)),
    refetchInterval: MACHINES_MS,
  });
}

export function mayUse(user: User, { shared, owner }: Machine): boolean {
  return shared || owner === user.name;
}

export function useUsers(): UseQueryResult<User[]> {
  return useQuery({ queryKey: ['users'], queryFn: () => allNamed((page) => api.users(page)) });
}

export type Action<T> = UseMutationResult<T, Error, () => Promise<T>>;

/** Runs whichever request it is given, and then has the lists with these keys read again. */
export function useAction<T = unknown>(...stale: string[]): Action<T> {
  return useMutation({
    mutationFn: (request: () => Promise<T>) => request(),
    onSettled: () => Promise.all(stale.map((key) => queries.invalidateQueries({ queryKey: [key] }))),
  });
}

export function useSteering(): Action<Session> {
  return useMutation({ mutationFn: (request: () => Promise<Session>) => request().then(learn) });
}
