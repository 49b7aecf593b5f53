// An audio worklet: it gathers the microphone's samples into blocks, each with its time.

const BLOCK = 128 * Math.round((0.06 * sampleRate) / 128);

class Capture extends AudioWorkletProcessor {
  pcm = new Int16Array(BLOCK);
  filled = 0;
  open = true;

  constructor() {
    super();
    this.port.onmessage = () => (this.open = false);
  }

  process([[samples = []]]) {
    for (const sample of samples) {
      this.pcm[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled === BLOCK) {
        this.port.postMessage({ pcm: this.pcm, ended: currentTime + samples.length / sampleRate });
        this.filled = 0;
      }
    }
    return this.open;
  }
}

registerProcessor("capture", Capture);
