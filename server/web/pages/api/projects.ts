// The routes of `fray open` for the designer's own folders.
import { useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { get, post, send, type Problem } from './client';

export interface Project {
  name: string;
  title: string;
  folder: string;
}

export interface Folder {
  name: string;
  path: string;
  game?: boolean;
}

export interface Listing extends Folder {
  parent: string | null;
  folders: Folder[];
  places: Folder[];
}

export interface Refreshed extends Project {
  /** It changes whenever the game's files do. */
  revision: string | null;
  /** Why the files as they are now cannot be loaded. The last good version is still served. */
  problem?: Problem;
}

const PROJECTS = 'v1/workbench/projects';

export const useProjects = (enabled = true): UseQueryResult<{ projects: Project[]; examples: Folder[] }> =>
  useQuery({ queryKey: ['projects'], queryFn: () => get(PROJECTS), enabled });

export const openProject = (folder: string): Promise<Project> => post(PROJECTS, { folder });

export const refreshProject = (name: string): Promise<Refreshed> =>
  post(`${PROJECTS}/${encodeURIComponent(name)}/refresh`);

export const forgetProject = (name: string): Promise<Response> => send('DELETE', `${PROJECTS}/${name}`);

export const listFolder = (path: string): Promise<Listing> =>
  get(`v1/workbench/folders?path=${encodeURIComponent(path)}`);

/** An address for a picture of the game, or null if the game has none of that name. */
export async function loadPicture(project: string, kind: string, name: string): Promise<string | null> {
  const response = await send('GET', `${PROJECTS}/${project}/pictures?kind=${kind}&name=${encodeURIComponent(name)}`);
  return response.status === 204 ? null : URL.createObjectURL(await response.blob());
}
