import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Choice, Session } from '#protocol';
import { api } from '../api/client.js';
import { useSteering } from '../api/hooks.js';
import { exactly } from '../ui/exactly.js';
import { Loaded, Problem } from '../ui/feedback.js';
import { Tick } from '../ui/form.js';
import { Markdown } from '../ui/text.js';
import { SecondsUntil } from '../ui/time.js';
import { useMoves, useSteady } from './steady.js';

function ChoiceFile({ session, choice }: { session: string; choice: Choice }): ReactNode {
  const file = useQuery({ queryKey: ['file', choice.id], queryFn: () => api.choiceFile(session) });
  return (
    <figure className="file" tabIndex={0}>
      <figcaption>{choice.file}</figcaption>
      <Loaded query={file}>{({ text }) => <Markdown text={text} />}</Loaded>
    </figure>
  );
}

function OptionText({ option: { label, detail } }: { option: Choice['options'][number] }): ReactNode {
  return (
    <>
      {exactly(label)}
      {detail && <small>{exactly(detail)}</small>}
    </>
  );
}

/** Key it by the choice's id. `place` is its position in a list. */
export function ChoiceCard({
  session,
  choice,
  place = 0,
}: {
  session: Session;
  choice: Choice;
  place?: number;
}): ReactNode {
  const { id, title, body, options, multi, recommended, autoAcceptAt, permission } = choice;
  const action = useSteering();
  const [ticked, setTicked] = useState(options.flatMap((option) => (option.default ? option.id : [])));
  const mayAnswer = session.access === 'control';
  const [moves, ref] = useMoves();
  const isReady = useSteady(`${place} ${moves}`) && mayAnswer && !action.isPending;
  const answer = (option: string | string[]): void =>
    action.mutate(() => api.answer(session.id, { option, choice: id }));
  // A screen may cut a long command short.
  const isCut = permission && !body.includes(permission.command);

  return (
    <div className="choice stack" role="group" aria-label={title}>
      <p className="question">{exactly(title)}</p>
      {body && <pre tabIndex={0}>{exactly(body)}</pre>}
      {isCut && (
        <pre tabIndex={0} aria-label="The whole command">
          {exactly(permission.command)}
        </pre>
      )}
      {choice.file && <ChoiceFile session={session.id} choice={choice} />}
      <div ref={ref} className={multi ? 'stack tight' : 'options'}>
        {options.map((option) =>
          multi ? (
            <Tick
              key={option.id}
              disabled={!mayAnswer}
              checked={ticked.includes(option.id)}
              onChange={({ target }) =>
                setTicked(
                  target.checked ? [...ticked, option.id] : ticked.filter((each) => each !== option.id),
                )
              }
            >
              <OptionText option={option} />
            </Tick>
          ) : (
            <button
              key={option.id}
              className={option.id === recommended ? 'primary' : undefined}
              disabled={!isReady}
              onClick={() => answer(option.id)}
            >
              <OptionText option={option} />
            </button>
          ),
        )}
      </div>
      {multi && (
        <div>
          <button className="primary" disabled={!isReady} onClick={() => answer(ticked)}>
            Answer
          </button>
        </div>
      )}
      {autoAcceptAt && (
        <p className="muted" role="timer">
          Autopilot answers in <SecondsUntil at={autoAcceptAt} /> s.{' '}
          {mayAnswer && (
            <button className="link" onClick={() => action.mutate(() => api.autopilot(session.id, false))}>
              Turn it off
            </button>
          )}
        </p>
      )}
      {!mayAnswer && <p className="muted">Answering needs control of this session. Ask {session.owner}.</p>}
      <Problem error={action.error} />
    </div>
  );
}
