"""What a host can set, in the environment or in `.env`."""

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _database_in_data_folder() -> str:
    return f"sqlite:///{user_data_path('quarterdeck', appauthor=False) / 'quarterdeck.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_database_in_data_folder)
