"""Settings, read from THINKLINK_* environment variables."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, Self, TypeVar

from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from sqlalchemy import URL

from adapters.database_url import parse_database_url
from adapters.errors import OperatorError

PREFIX = "THINKLINK_"

Environment = Mapping[str, str]
Model = TypeVar("Model", bound=BaseModel)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    data_dir: Path = user_data_path("thinklink", appauthor=False)
    database_url: SecretStr | None = None
    database_connections: int = Field(default=10, ge=1)
    redis_url: SecretStr | None = None
    judge_in_workers: bool = True
    trusted_proxies: str = ""
    allowed_origins: str = "localhost"
    oidc_issuers: str = ""

    embeddings: Literal["local", "openai"] = "local"
    moderation: Literal["local", "openai"] = "local"
    judge: Literal["local", "openai", "ollama"] = "local"
    second_opinion: Literal["none", "openai", "ollama"] = "none"
    judge_model: str | None = None
    judge_reasoning_effort: str | None = None
    judge_seconds: float = Field(default=20, gt=0, le=600)
    judge_concurrency: int = Field(default=4, ge=1, le=256)
    generator_model: str | None = None
    critic_model: str | None = None
    generator_seconds: float = Field(default=180, gt=0, le=600)
    generator_tries: int = Field(default=6, ge=1, le=100)
    model_dir: Path | None = None
    word_list: Path | None = None
    block_list: Path | None = None
    allow_list: Path | None = None
    provider_seconds: float = Field(default=4, gt=0)

    rules: Literal["standard", "spec"] = "standard"
    open_practice: bool = False
    rate_limits: bool = True
    snapshot_cache_mb: int = Field(default=256, ge=16)

    @field_validator("data_dir", "model_dir", "word_list", "block_list", "allow_list")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("database_url")
    @classmethod
    def _check_database_url(cls, url: SecretStr) -> SecretStr:
        parse_database_url(url.get_secret_value())
        return url

    @model_validator(mode="after")
    def _check_second_opinion(self) -> Self:
        if self.second_opinion != "none" and self.judge != "local":
            raise ValueError(
                "THINKLINK_SECOND_OPINION settles the local judge's doubts, so it needs "
                "THINKLINK_JUDGE=local"
            )
        return self

    @property
    def chat_server(self) -> Literal["none", "openai", "ollama"]:
        return self.second_opinion if self.judge == "local" else self.judge

    @property
    def default_database(self) -> Path:
        return self.data_dir / "thinklink.sqlite3"

    @property
    def database(self) -> URL:
        if self.database_url is None:
            return URL.create("sqlite", database=str(self.default_database))
        return parse_database_url(self.database_url.get_secret_value())


def variable_name(field: str) -> str:
    return PREFIX + field.upper()


def from_environment(model: type[Model], environment: Environment, **defaults: object) -> Model:
    """Fills each field from its variable. Errors leave out the value, which may be a secret."""
    given = {
        field: value
        for field in model.model_fields
        if (value := environment.get(variable_name(field), "").strip())
    }
    try:
        return model.model_validate(defaults | given)
    except ValidationError as error:
        faults = (
            "".join(f"{variable_name(str(field))}: " for field in fault["loc"][:1])
            + fault["msg"].removeprefix("Value error, ")
            for fault in error.errors()
        )
        raise OperatorError("; ".join(faults)) from None
