import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Card',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(max_length=40, verbose_name='code')),
                ('sort_key', models.TextField()),
                ('version', models.PositiveIntegerField(default=1)),
                ('kind', models.CharField(choices=[('question', 'Question'), ('list', 'List'), ('match', 'Match'), ('task', 'Task')], max_length=20, verbose_name='kind')),
                ('option_ids', models.JSONField(default=list)),
                ('match_ids', models.JSONField(default=list)),
                ('correct_option', models.PositiveSmallIntegerField(null=True)),
                ('match_key', models.CharField(blank=True, max_length=5)),
                ('all_vs_all', models.BooleanField(default=False)),
                ('judge_only', models.BooleanField(default=False)),
                ('teams_only', models.BooleanField(default=False)),
                ('picture', models.JSONField(null=True)),
                ('difficulty', models.TextField(blank=True, verbose_name='difficulty')),
                ('tags', models.JSONField(default=list)),
                ('source', models.TextField(blank=True)),
                ('notes', models.TextField(blank=True)),
                ('archived', models.BooleanField(default=False, verbose_name='archived')),
                ('option_count', models.PositiveSmallIntegerField(default=0)),
                ('tag_lines', models.TextField(blank=True, default='')),
                ('search_text', models.TextField(blank=True, default='')),
            ],
            options={
                'verbose_name': 'card',
                'verbose_name_plural': 'cards',
                'ordering': ['sort_key', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Deck',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('translated_names', models.JSONField(blank=True, default=dict)),
                ('slug', models.SlugField(help_text='Names the deck in commands and addresses.', unique=True, verbose_name='short name')),
                ('game', models.CharField(choices=[('ego', 'Ego'), ('hjernevrider', 'Hjernevrider')], max_length=20, verbose_name='game')),
                ('source_language', models.CharField(max_length=20, verbose_name='source language')),
                ('target_languages', models.JSONField(blank=True, default=list)),
                ('card_size', models.CharField(choices=[('63x88', '63 × 88 mm'), ('poker', '2.5 × 3.5 in'), ('57x89', '57 × 89 mm'), ('59x91', '59 × 91 mm'), ('70x120', '70 × 120 mm'), ('custom', 'Another size')], default='63x88', max_length=20, verbose_name='card size')),
                ('custom_width', models.FloatField(default=63, validators=[django.core.validators.MinValueValidator(40), django.core.validators.MaxValueValidator(190)], verbose_name='width in mm')),
                ('custom_height', models.FloatField(default=88, validators=[django.core.validators.MinValueValidator(40), django.core.validators.MaxValueValidator(190)], verbose_name='height in mm')),
                ('landscape', models.BooleanField(default=False, verbose_name='landscape')),
                ('stored_theme', models.JSONField(default=dict, editable=False)),
            ],
            options={
                'verbose_name': 'deck',
                'verbose_name_plural': 'decks',
                'ordering': ['name', 'slug'],
            },
        ),
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(blank=True, max_length=20)),
                ('text', models.TextField()),
                ('author_name', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('resolved_at', models.DateTimeField(null=True)),
                ('resolver_name', models.TextField(blank=True)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='decks.card')),
            ],
            options={
                'verbose_name': 'comment',
                'verbose_name_plural': 'comments',
                'ordering': ['created_at', 'id'],
            },
        ),
        migrations.AddField(
            model_name='card',
            name='deck',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='cards', to='decks.deck', verbose_name='deck'),
        ),
        migrations.CreateModel(
            name='Edition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(max_length=20, verbose_name='language')),
                ('name', models.CharField(max_length=40, verbose_name='name')),
                ('folded_name', models.TextField()),
                ('author_name', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('format_version', models.PositiveSmallIntegerField()),
                ('look', models.JSONField()),
                ('card_count', models.PositiveIntegerField()),
                ('missing_codes', models.JSONField(default=list)),
                ('excluded_codes', models.JSONField(default=list)),
                ('deck', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='editions', to='decks.deck')),
            ],
            options={
                'verbose_name': 'edition',
                'verbose_name_plural': 'editions',
                'ordering': ['-id'],
                'default_permissions': ['add', 'view'],
            },
        ),
        migrations.CreateModel(
            name='EditionCard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('code', models.CharField(max_length=40)),
                ('card_version', models.PositiveIntegerField()),
                ('section_key', models.TextField()),
                ('teams_only', models.BooleanField()),
                ('content', models.JSONField()),
                ('edition', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='cards', to='decks.edition')),
            ],
            options={
                'ordering': ['position'],
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='Fingerprint',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(max_length=20)),
                ('prompt', models.TextField()),
                ('topic', models.TextField(blank=True)),
                ('options', models.TextField(blank=True)),
                ('exact', models.BigIntegerField(db_index=True)),
                ('anchor_1', models.BigIntegerField(db_index=True)),
                ('anchor_2', models.BigIntegerField(db_index=True)),
                ('anchor_3', models.BigIntegerField(db_index=True)),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='decks.card')),
                ('deck', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='decks.deck')),
            ],
        ),
        migrations.CreateModel(
            name='GlossaryTerm',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source_language', models.CharField(max_length=20)),
                ('target_language', models.CharField(max_length=20)),
                ('key', models.TextField()),
                ('term', models.CharField(max_length=200, verbose_name='term')),
                ('translation', models.CharField(max_length=200, verbose_name='translation')),
                ('note', models.TextField(blank=True, verbose_name='note')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('source_language', 'target_language', 'key'), name='unique_glossary_term')],
            },
        ),
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_name', models.TextField()),
                ('author_name', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('stage', models.CharField(choices=[('uploaded', 'Uploaded'), ('previewed', 'Previewed'), ('applied', 'Applied'), ('undone', 'Undone')], default='uploaded', max_length=20)),
                ('choices', models.JSONField(default=dict)),
                ('survey', models.JSONField(default=dict)),
                ('summary', models.JSONField(default=dict)),
                ('step', models.CharField(blank=True, choices=[('read', 'Reading the file'), ('preview', 'Checking the cards'), ('apply', 'Importing the cards'), ('undo', 'Undoing the import')], max_length=20)),
                ('run', models.PositiveIntegerField(default=0)),
                ('task_id', models.UUIDField(null=True)),
                ('heard_from_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('percent', models.PositiveSmallIntegerField(null=True)),
                ('failure', models.TextField(blank=True)),
                ('created_cards', models.JSONField(default=list)),
                ('changed_cards', models.JSONField(default=list)),
                ('withdrawn_cards', models.JSONField(default=list)),
                ('undone_at', models.DateTimeField(null=True)),
                ('undoing', models.JSONField(default=dict)),
                ('deck', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='imports', to='decks.deck')),
            ],
            options={
                'ordering': ['-created_at', '-id'],
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='OpenFinding',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(max_length=20)),
                ('check_id', models.CharField(max_length=50)),
                ('level', models.CharField(max_length=10)),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='open_findings', to='decks.card')),
            ],
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('version', models.PositiveIntegerField()),
                ('snapshot', models.JSONField()),
                ('reason', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='decks.card')),
            ],
            options={
                'ordering': ['-version'],
            },
        ),
        migrations.CreateModel(
            name='Section',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('translated_names', models.JSONField(blank=True, default=dict)),
                ('key', models.CharField(max_length=110)),
                ('position', models.PositiveIntegerField(default=0, verbose_name='order')),
                ('colour', models.CharField(max_length=7, validators=[django.core.validators.RegexValidator('^#[0-9a-fA-F]{6}\\Z', 'Write a colour such as #0b6fb3.')], verbose_name='colour')),
                ('cmyk', models.JSONField(blank=True, null=True, verbose_name='ink (CMYK)')),
                ('symbol', models.CharField(choices=[('diamond', 'Diamond'), ('hexagon', 'Hexagon'), ('star', 'Star'), ('circle', 'Circle'), ('triangle', 'Triangle'), ('square', 'Square'), ('heart', 'Heart'), ('cross', 'Cross'), ('moon', 'Moon'), ('drop', 'Drop'), ('bolt', 'Bolt'), ('ring', 'Ring')], default='circle', max_length=20, verbose_name='symbol')),
                ('target_count', models.PositiveIntegerField(blank=True, null=True, verbose_name='cards wanted')),
                ('deck', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sections', to='decks.deck')),
            ],
            options={
                'verbose_name': 'box or category',
                'verbose_name_plural': 'boxes and categories',
                'ordering': ['position', 'id'],
            },
        ),
        migrations.AddField(
            model_name='card',
            name='section',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='cards', to='decks.section'),
        ),
        migrations.CreateModel(
            name='TranslatorLanguage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(max_length=20)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='translator_languages', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['language'],
            },
        ),
        migrations.CreateModel(
            name='CardText',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(max_length=20, verbose_name='language')),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('review', 'In review'), ('approved', 'Approved'), ('outdated', 'Outdated')], max_length=20, verbose_name='status')),
                ('prompt', models.TextField(blank=True)),
                ('options', models.JSONField(default=list)),
                ('matches', models.JSONField(default=list)),
                ('answer', models.TextField(blank=True)),
                ('secret', models.TextField(blank=True)),
                ('extra_question', models.TextField(blank=True)),
                ('extra_answer', models.TextField(blank=True)),
                ('picture_alt', models.TextField(blank=True)),
                ('own_key', models.JSONField(null=True)),
                ('excluded', models.BooleanField(default=False)),
                ('translated_from', models.JSONField(null=True)),
                ('prompt_key', models.BinaryField(default=b'')),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='texts', to='decks.card')),
            ],
            options={
                'verbose_name': 'card text',
                'verbose_name_plural': 'card texts',
                'constraints': [models.UniqueConstraint(fields=('card', 'language'), name='unique_text')],
            },
        ),
        migrations.CreateModel(
            name='Dismissal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('subject', models.CharField(max_length=64)),
                ('code', models.CharField(blank=True, max_length=40)),
                ('other_code', models.CharField(blank=True, max_length=40)),
                ('language', models.CharField(max_length=20)),
                ('check_id', models.CharField(max_length=50)),
                ('message', models.TextField()),
                ('reason', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('deck', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='dismissals', to='decks.deck')),
            ],
            options={
                'ordering': ['-created_at', '-id'],
                'constraints': [models.UniqueConstraint(fields=('deck', 'subject'), name='unique_dismissal')],
            },
        ),
        migrations.AddConstraint(
            model_name='edition',
            constraint=models.UniqueConstraint(fields=('deck', 'language', 'folded_name'), name='unique_edition_name'),
        ),
        migrations.AddIndex(
            model_name='editioncard',
            index=models.Index(fields=['edition', 'position'], name='edition_cards_in_order'),
        ),
        migrations.AddConstraint(
            model_name='editioncard',
            constraint=models.UniqueConstraint(fields=('edition', 'code'), name='unique_edition_card'),
        ),
        migrations.AddConstraint(
            model_name='revision',
            constraint=models.UniqueConstraint(fields=('card', 'version'), name='unique_revision'),
        ),
        migrations.AddConstraint(
            model_name='section',
            constraint=models.UniqueConstraint(fields=('deck', 'key'), name='unique_section_key'),
        ),
        migrations.AddIndex(
            model_name='card',
            index=models.Index(fields=['deck', 'sort_key'], name='cards_in_order'),
        ),
        migrations.AddConstraint(
            model_name='card',
            constraint=models.UniqueConstraint(fields=('deck', 'code'), name='unique_card_code'),
        ),
        migrations.AddConstraint(
            model_name='translatorlanguage',
            constraint=models.UniqueConstraint(fields=('user', 'language'), name='unique_translator_language'),
        ),
    ]
