import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import printing.models.export
import printing.models.handover
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('decks', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Printer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, verbose_name='name')),
                ('key', models.TextField(editable=False, unique=True)),
                ('paper', models.CharField(choices=[('a4', 'A4'), ('letter', 'Letter')], default='a4', max_length=10, verbose_name='paper')),
                ('flip', models.CharField(choices=[('long', 'The long edge'), ('short', 'The short edge')], default='long', max_length=10, verbose_name='the paper is flipped on')),
                ('back_offset_x', models.FloatField(default=0, validators=[django.core.validators.MinValueValidator(-5), django.core.validators.MaxValueValidator(5)], verbose_name='across (x)')),
                ('back_offset_y', models.FloatField(default=0, validators=[django.core.validators.MinValueValidator(-5), django.core.validators.MaxValueValidator(5)], verbose_name='down (y)')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SavedPreset',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, verbose_name='name')),
                ('key', models.TextField(editable=False, unique=True)),
                ('width', models.FloatField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(40), django.core.validators.MaxValueValidator(190)], verbose_name='width in mm')),
                ('height', models.FloatField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(40), django.core.validators.MaxValueValidator(190)], verbose_name='height in mm')),
                ('bleed', models.FloatField(default=3, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(10)], verbose_name='bleed in mm')),
                ('safe', models.FloatField(default=4, validators=[django.core.validators.MinValueValidator(2), django.core.validators.MaxValueValidator(10)], verbose_name='safe margin in mm')),
                ('marks', models.BooleanField(default=False, verbose_name='crop marks')),
                ('page_order', models.CharField(choices=[('front-back', 'Each front, then its back'), ('back-front', 'Each back, then its front'), ('fronts-then-backs', 'All fronts, then all backs'), ('two-files', 'Fronts and backs in two files')], default='front-back', max_length=20, verbose_name='page order')),
                ('standard', models.CharField(choices=[('PDF/X-4', 'PDF/X-4'), ('PDF/X-1a:2003', 'PDF/X-1a:2003')], default='PDF/X-4', max_length=20, verbose_name='kind of PDF')),
                ('ink_limit', models.PositiveSmallIntegerField(default=300, validators=[django.core.validators.MinValueValidator(200), django.core.validators.MaxValueValidator(400)], verbose_name='ink limit in per cent')),
                ('profile', models.CharField(blank=True, editable=False, max_length=100)),
                ('profile_title', models.TextField(blank=True, editable=False)),
                ('outlined_text', models.BooleanField(default=False, verbose_name='text as outlines')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Export',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deck_name', models.TextField(default='')),
                ('language', models.CharField(max_length=20)),
                ('edition_name', models.TextField(blank=True)),
                ('preset_key', models.TextField()),
                ('specification', models.JSONField(null=True)),
                ('options', models.JSONField(default=dict)),
                ('draft', models.BooleanField(default=False)),
                ('skip_errors', models.BooleanField(default=False)),
                ('ordered_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('interface_language', models.CharField(max_length=20)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('running', 'Being made'), ('done', 'Ready'), ('failed', 'Failed'), ('cancelled', 'Cancelled')], db_index=True, default='waiting', max_length=20)),
                ('task_id', models.UUIDField(null=True)),
                ('attempt', models.PositiveSmallIntegerField(default=1)),
                ('heard_from_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('percent', models.PositiveSmallIntegerField(default=0)),
                ('failure', models.TextField(blank=True)),
                ('stored_report', models.JSONField(null=True)),
                ('file', models.FileField(blank=True, upload_to='')),
                ('file_name', models.TextField(default='')),
                ('size', models.PositiveBigIntegerField(default=0)),
                ('sha256', models.CharField(blank=True, max_length=64)),
                ('thumbnails', models.JSONField(default=list)),
                ('deck', models.ForeignKey(null=True, on_delete=printing.models.export.cascade_unless_handed_over, related_name='exports', to='decks.deck')),
                ('edition', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='decks.edition')),
                ('ordered_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name': 'export',
                'verbose_name_plural': 'exports',
                'ordering': ['-ordered_at', '-id'],
            },
        ),
        migrations.CreateModel(
            name='Handover',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=printing.models.handover.new_token, max_length=40, unique=True)),
                ('shop_name', models.TextField()),
                ('expires_at', models.DateTimeField(null=True)),
                ('withdrawn', models.BooleanField(default=False)),
                ('quantity', models.PositiveIntegerField()),
                ('note', models.TextField(blank=True)),
                ('sender_name', models.TextField()),
                ('sent_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('stage', models.CharField(choices=[('sent', 'Handed over'), ('accepted', 'Accepted'), ('queried', 'Queried'), ('answered', 'Answered'), ('printed', 'Printed'), ('withdrawn', 'Withdrawn')], default='sent', max_length=20)),
                ('export', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='handovers', to='printing.export')),
                ('shop', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
                'permissions': [('receive_handover', 'Can receive print jobs')],
                'default_permissions': ['add', 'change', 'view'],
            },
        ),
        migrations.CreateModel(
            name='HandoverEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author_name', models.TextField()),
                ('stage', models.CharField(blank=True, choices=[('sent', 'Handed over'), ('accepted', 'Accepted'), ('queried', 'Queried'), ('answered', 'Answered'), ('printed', 'Printed'), ('withdrawn', 'Withdrawn')], max_length=20)),
                ('comment', models.TextField(blank=True)),
                ('handover', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to='printing.handover')),
            ],
            options={
                'ordering': ['id'],
                'default_permissions': [],
            },
        ),
    ]
