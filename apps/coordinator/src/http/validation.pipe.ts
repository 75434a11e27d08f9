import { StandardSchemaValidationPipe } from '@nestjs/common';
import { describeIssues, Refusal } from '#protocol';

export class ValidationPipe extends StandardSchemaValidationPipe {
  constructor() {
    super({
      validateCustomDecorators: true,
      exceptionFactory: (issues) =>
        new Refusal(
          'E_INVALID',
          `${describeIssues(issues)}.`,
          'Correct that and try again. Nothing was changed.',
        ),
    });
  }

  /** Nest would drop `constructor` and the like in silence. zod is safe with them, and a spec has to report them. */
  protected override stripProtoKeys(): void {}
}
