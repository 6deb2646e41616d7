"""What every part of a whole-league export is built from."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from leagues.core.names import MAX_NAME, tidy

Text = Annotated[str, AfterValidator(tidy)]
Name = Annotated[Text, Field(min_length=1, max_length=MAX_NAME)]
Small = Annotated[int, Field(ge=0, le=32_767)]


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)
