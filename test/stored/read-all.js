/** All that the API shows of what is stored. */
export async function readAll(api) {
  const withEach = (items, more) =>
    Promise.all(items.map(async (item) => ({ ...item, ...(await more(item.id)) })));
  return {
    users: await api.users(),
    tokens: await api.tokens(),
    projects: await api.projects(),
    webhooks: await api.webhooks(),
    plans: await api.plans(),
    usage: await api.usage({ by: 'session' }),
    audit: await api.audit({ limit: 1000 }),
    machines: (await api.machines()).map(({ id, name, owner, labels, roots, capacity }) => ({
      id,
      name,
      owner,
      labels,
      roots,
      capacity,
    })),
    drives: await withEach(await api.drives(), async (id) => ({ steps: await api.driveSteps(id) })),
    sessions: await withEach(await api.sessions({ ended: true }), async (id) => ({
      turns: await api.turns(id),
      events: await api.events(id, { after: 0, limit: 1000 }),
    })),
  };
}
