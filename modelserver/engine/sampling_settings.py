"""How one request picks its tokens. Free of torch, because study files and web processes use it too."""

from pydantic import BaseModel, ConfigDict, Field


class Sampling(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    temperature: float = Field(0.7, ge=0, le=2, description="0 always takes the likeliest token.")
    top_p: float = Field(0.9, gt=0, le=1, description="Sample from the likeliest tokens that add up to this share.")
    repetition_penalty: float = Field(1.0, ge=1, le=2, description="Above 1, the reply's own tokens get less likely.")
    max_new_tokens: int = Field(256, ge=1, le=2048, description="The longest reply, in tokens.")
    seed: int = Field(0, ge=0, lt=2**63, description="In a study, combined with the turn, so each reply has its own.")
