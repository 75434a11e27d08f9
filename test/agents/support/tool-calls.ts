import type { FixtureResponse, ToolCall } from '@copilotkit/aimock';

const options = ['Red', 'Blue'].map((label) => ({ label, description: `Paint it ${label.toLowerCase()}` }));
const question = { header: 'Colour', question: 'Which colour?', options };

export function toolCall(name: string, input: unknown): FixtureResponse {
  return { toolCalls: [{ name, arguments: JSON.stringify(input) }] };
}

/** Shell calls in one response, after some text if there is any. */
export function shellCalls(tools: string[], commands: string[], content?: string): FixtureResponse {
  const toolCalls = commands.flatMap(
    (command) => (shellCall(tools, command) as { toolCalls: ToolCall[] }).toolCalls,
  );
  return content ? { content, toolCalls } : { toolCalls };
}

/** A shell call that needs approval, to whichever shell tool the request offers. */
function shellCall(tools: string[], command: string): FixtureResponse {
  const described = { command, description: 'Run a command' };
  return firstOffered(tools, {
    Bash: { command },
    exec_command: { cmd: command, sandbox_permissions: 'require_escalated', justification: 'May I?' },
    run_shell_command: { command },
    bash: described,
    shell_command: { command },
  });
}

export function questionCall(tools: string[]): FixtureResponse {
  const questions = [{ ...question, multiSelect: false }];
  const colour = { type: 'string', title: question.header, enum: options.map(({ label }) => label) };
  // codex takes this call in Plan mode, though its request does not list the tool.
  return firstOffered(tools.includes('exec_command') ? ['request_user_input'] : tools, {
    AskUserQuestion: { questions },
    request_user_input: { questions: [{ ...question, id: 'colour' }] },
    ask_user_question: { questions },
    question: { questions: [question] },
    // gemini and copilot give one name to different tools.
    ask_user: tools.includes('run_shell_command')
      ? { questions: [{ ...question, type: 'choice' }] }
      : { message: question.question, requestedSchema: { properties: { colour }, required: ['colour'] } },
  });
}

function firstOffered(tools: string[], inputs: Record<string, object>): FixtureResponse {
  const name = Object.keys(inputs).find((candidate) => tools.includes(candidate));
  return name ? toolCall(name, inputs[name]) : { content: `No such tool among ${tools.join(', ')}.` };
}
