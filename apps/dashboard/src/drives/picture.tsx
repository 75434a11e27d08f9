import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { api } from '../api/client.js';

const FRAME_MS = 1000;

/** A canvas takes the bytes as they are, where an image would need an address that the page's policy forbids. */
export function Jpeg({ jpeg, label }: { jpeg: string; label: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const bytes = Uint8Array.from(atob(jpeg), (char) => char.charCodeAt(0));
    const draw = (picture: ImageBitmap): void => {
      if (canvas.current)
        Object.assign(canvas.current, { width: picture.width, height: picture.height })
          .getContext('2d')!
          .drawImage(picture, 0, 0);
    };
    createImageBitmap(new Blob([bytes])).then(draw, () => undefined);
  }, [jpeg]);
  return <canvas ref={canvas} className="picture" role="img" aria-label={label} />;
}

export function Picture({ drive, isLive }: { drive: string; isLive: boolean }): ReactNode {
  const { data } = useQuery({
    queryKey: ['frame', drive, isLive],
    queryFn: () => api.driveFrame(drive),
    refetchInterval: isLive && FRAME_MS,
    gcTime: 0,
  });
  if (data?.jpeg) return <Jpeg jpeg={data.jpeg} label="The page that is being driven" />;
  return (
    data && (
      <p className="muted">{isLive ? 'Waiting for a picture…' : 'Pictures are kept for only a minute.'}</p>
    )
  );
}
