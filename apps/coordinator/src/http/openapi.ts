import { applyDecorators, HttpCode, type INestApplication } from '@nestjs/common';
import {
  ApiOperation,
  ApiResponse,
  DocumentBuilder,
  SwaggerModule,
  type OpenAPIObject,
} from '@nestjs/swagger';
import type { z } from 'zod';
import { musterVersion } from '#home';
import { Problem } from '#protocol';

/** Describes a route and its answer. */
export function Answers(summary: string, standardSchema: z.ZodType, status: number = 200): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, standardSchema }),
    ApiResponse({
      status: 'default',
      description: 'A refusal, as application/problem+json',
      standardSchema: Problem,
    }),
  );
}

export function serveOpenApi(app: INestApplication): void {
  const build = (): OpenAPIObject =>
    SwaggerModule.createDocument(
      app,
      new DocumentBuilder()
        .setTitle('Muster')
        .setVersion(musterVersion())
        .setOpenAPIVersion('3.1.0')
        .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'opaque' })
        .build(),
    );
  SwaggerModule.setup('', app, build, { ui: false, raw: ['json'], jsonDocumentUrl: 'openapi.json' });
}
